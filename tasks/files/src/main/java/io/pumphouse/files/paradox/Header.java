package io.pumphouse.files.paradox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.StoredText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table says of itself, as Randy Beck's "The Paradox File Structure" describes it. */
final class Header {
    private static final int FILE_TYPE_AT = 0x04;
    private static final int BLOCK_KILOBYTES_AT = 0x05;
    private static final int FIELD_COUNT_AT = 0x21;
    private static final int OLD_ENCRYPTION_AT = 0x25;
    private static final int VERSION_AT = 0x39;
    private static final int OLD_FIELDS_AT = 0x58;
    private static final int ENCRYPTION_AT = 0x5C;
    private static final int CODE_PAGE_AT = 0x6A;
    private static final int FIELDS_AT = 0x78;
    private static final int VERSION_4 = 5;
    private static final int VERSION_7 = 12;

    final int recordBytes;
    final int bytes;
    final int blockBytes;
    final long records;
    final int firstBlock;
    final StoredText text;
    final List<Field> fields = new ArrayList<>();

    /** The format has no signature, so several values must all be in range. {@code head} has a character a byte. */
    static boolean startsTable(String head) {
        if (head.length() < OLD_FIELDS_AT + 2) {
            return false;
        }
        int version = head.charAt(VERSION_AT);
        int first = typesAt(version);
        return (head.charAt(FILE_TYPE_AT) == 0 || head.charAt(FILE_TYPE_AT) == 2)
                && head.charAt(BLOCK_KILOBYTES_AT) >= 1
                && head.charAt(BLOCK_KILOBYTES_AT) <= 32
                && version >= 3
                && version <= 15
                && head.charAt(FIELD_COUNT_AT) > 0
                && head.charAt(FIELD_COUNT_AT + 1) == 0
                && head.length() > first + 1
                && Field.Storage.of(head.charAt(first), head.charAt(first + 1)) != null;
    }

    static boolean hasBlobField(String head) {
        int first = typesAt(head.charAt(VERSION_AT));
        for (int at = first; at < first + 2 * head.charAt(FIELD_COUNT_AT) && at + 1 < head.length(); at += 2) {
            Field.Storage storage = Field.Storage.of(head.charAt(at), head.charAt(at + 1));
            if (storage == Field.Storage.MEMO || storage == Field.Storage.BLOB || storage == Field.Storage.GRAPHIC) {
                return true;
            }
        }
        return false;
    }

    private static int typesAt(int version) {
        return version < VERSION_4 ? OLD_FIELDS_AT : FIELDS_AT;
    }

    Header(BinaryFile table, @Nullable Charset declared) throws IOException {
        if (!startsTable(new Specimen(table.file()).head())) {
            throw table.damaged("it does not start as a Paradox table does");
        }
        ByteBuffer start = table.read(0, Math.min(FIELDS_AT, table.size()));
        recordBytes = start.getChar(0);
        bytes = start.getChar(2);
        blockBytes = start.get(BLOCK_KILOBYTES_AT) * 1024;
        records = Integer.toUnsignedLong(start.getInt(0x06));
        firstBlock = start.getChar(0x0E);
        int version = start.get(VERSION_AT);
        if (start.getInt(version < VERSION_4 ? OLD_ENCRYPTION_AT : ENCRYPTION_AT) != 0) {
            throw InputFiles.unsupported(table.file(), "a Paradox table with a password");
        }
        Charset stated = version < VERSION_4 ? null : StoredText.codePage(start.getChar(CODE_PAGE_AT));
        text = new StoredText(declared != null ? declared : requireNonNullElse(stated, UTF_8));
        readFields(table, version, start.getChar(FIELD_COUNT_AT));
    }

    private void readFields(BinaryFile table, int version, int count) throws IOException {
        byte[] header = table.read(0, bytes).array();
        int typeAt = typesAt(version);
        // Between the types and the names lie a pointer for the table and one for each field, and the table's name.
        int nameAt = typeAt + 2 * count + 4 * (count + 1) + (version < VERSION_7 ? 79 : 261);
        int offset = 0;
        for (int i = 0; i < count; i++, typeAt += 2) {
            if (nameAt >= bytes) {
                throw table.damaged("its header is too short for its fields");
            }
            String name = text.name(table.file(), header, nameAt, bytes - nameAt);
            nameAt = StoredText.endAtZero(header, nameAt, bytes) + 1;
            int size = header[typeAt + 1] & 0xFF;
            Field.Storage storage = Field.Storage.of(header[typeAt], size);
            if (storage == null) {
                throw table.damaged("its field " + RowErrors.quote(name) + " is of an unknown type");
            }
            Field field = new Field(name, storage, offset, size);
            fields.add(field);
            offset += field.length();
        }
        if (offset != recordBytes) {
            throw table.damaged("its fields do not add up to its records' length");
        }
    }
}
