package io.pumphouse.files.dbase;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;

/** A table's long values: a .dbt file of dBase III or IV, or a .fpt file of FoxPro. */
final class Memos implements Closeable {
    static final int USUAL_BLOCK = 512;
    private static final int DBASE_4_MARK = 0x0008FFFF;
    private static final int LEAD_BYTES = 8;

    private final BinaryFile file;
    private final boolean foxPro;
    private final int blockBytes;

    static Memos open(LocalFile table, Header header) throws IOException {
        if (header.version == 0xE5) {
            throw InputFiles.unsupported(table, "a table with memos in HiPer-Six's own format (.smt)");
        }
        LocalFile memos = header.isFoxPro() ? BinaryFile.memoOf(table, "fpt") : BinaryFile.memoOf(table, "dbt", "fpt");
        boolean foxPro = memos.name().toLowerCase(Locale.ROOT).endsWith(".fpt");
        return BinaryFile.open(memos, file -> new Memos(file, foxPro, header.version == 0x83));
    }

    private Memos(BinaryFile file, boolean foxPro, boolean third) throws IOException {
        this.file = file;
        this.foxPro = foxPro;
        int stated = foxPro
                ? file.read(6, 2).order(ByteOrder.BIG_ENDIAN).getChar()
                : third ? 0 : file.read(20, 2).getChar();
        blockBytes = stated == 0 ? USUAL_BLOCK : stated;
    }

    byte[] read(long block) throws IOException {
        long start = block * blockBytes;
        if (foxPro) {
            ByteBuffer lead = file.read(start, LEAD_BYTES).order(ByteOrder.BIG_ENDIAN);
            if (start < USUAL_BLOCK || Integer.compareUnsigned(lead.getInt(0), 2) > 0) {
                throw file.damaged("block " + block + " holds no memo, so it may belong to another table");
            }
            return file.read(start + LEAD_BYTES, lead.getInt(4)).array();
        }
        if (start + LEAD_BYTES <= file.size()) {
            ByteBuffer lead = file.read(start, LEAD_BYTES);
            if (lead.getInt(0) == DBASE_4_MARK) {
                return file.read(start + LEAD_BYTES, lead.getInt(4) - (long) LEAD_BYTES)
                        .array();
            }
        }
        return readToEndMark(start);
    }

    private byte[] readToEndMark(long start) throws IOException {
        for (long at = start; at - start <= Limits.MOST_VALUE_BYTES; at += USUAL_BLOCK) {
            byte[] block = file.read(at, Math.max(1, Math.min(USUAL_BLOCK, file.size() - at)))
                    .array();
            for (int i = 0; i < block.length; i++) {
                if (block[i] == Header.END_OF_FILE) {
                    return file.read(start, at + i - start).array();
                }
            }
        }
        throw Limits.tooLarge(null, "the memo");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
