package io.pumphouse.files.paradox;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.records.BinaryFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A table's long values, as Kevin Mitchell's "Paradox 4.x File Formats" describes its .mb file. */
final class Blobs implements Closeable {
    private static final int OWN_BLOCK = 0xFF;
    private static final byte SINGLE = 2;
    private static final byte SHARED = 3;
    private static final int SINGLE_LEAD = 9;
    private static final int SHARED_LEAD = 12;
    private static final int ENTRY_BYTES = 5;
    private static final int PARAGRAPH = 16;

    private final LocalFile table;
    private @Nullable BinaryFile file;

    Blobs(LocalFile table) {
        this.table = table;
    }

    /** A value that fits its field is in the record, so the file is sought only when one does not. */
    byte[] read(ByteBuffer block, int from, int fieldBytes) throws IOException {
        int leader = fieldBytes - Field.POINTER_BYTES;
        long pointer = Integer.toUnsignedLong(block.getInt(from + leader));
        long length = Integer.toUnsignedLong(block.getInt(from + leader + Integer.BYTES));
        if (length <= leader) {
            byte[] value = new byte[(int) length];
            block.get(from, value);
            return value;
        }
        if (file == null) {
            file = BinaryFile.open(BinaryFile.memoOf(table, "mb"), opened -> opened);
        }
        int index = (int) (pointer & 0xFF);
        long start = pointer - index;
        ByteBuffer lead = file.read(start, SINGLE_LEAD);
        if (index == OWN_BLOCK && lead.get(0) == SINGLE && Integer.toUnsignedLong(lead.getInt(3)) == length) {
            return file.read(start + SINGLE_LEAD, length).array();
        }
        if (index != OWN_BLOCK && lead.get(0) == SHARED) {
            ByteBuffer entry = file.read(start + SHARED_LEAD + (long) index * ENTRY_BYTES, ENTRY_BYTES);
            int paragraph = entry.get(0) & 0xFF;
            if (paragraph > 0 && (entry.get(1) & 0xFF) == (length + PARAGRAPH - 1) / PARAGRAPH) {
                return file.read(start + (long) paragraph * PARAGRAPH, length).array();
            }
        }
        throw file.damaged("a value is not where the table says, so it may belong to another table");
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
