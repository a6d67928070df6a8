package io.pumphouse.files.xlsx;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Cells;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;

/** One part's unpacked bytes, held to the limits on size and to the checksum, which the JDK does not check. */
final class PartStream extends CheckedInputStream {
    static final String LIMIT_PROPERTY = "pumphouse.maxUnpackedMegabytes";

    private static final long USUAL_MOST_MEGABYTES = 8192;

    private final ZipEntry entry;
    private final LocalFile file;
    private long position;
    private long tokenStart;

    PartStream(InputStream unpacked, ZipEntry entry, LocalFile file) {
        // The parser asks for little at a time, and inflating is faster in long runs.
        super(new BufferedInputStream(unpacked, (int) Math.min(64 * 1024, Math.max(1, entry.getSize()))), new CRC32());
        this.entry = entry;
        this.file = file;
        long mostMegabytes = Long.getLong(LIMIT_PROPERTY, USUAL_MOST_MEGABYTES);
        if (entry.getSize() >> 20 >= mostMegabytes) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "a part of the workbook unpacks to " + (entry.getSize() >> 20) + " MB, and the limit is "
                            + mostMegabytes + "; split it, or raise the system property " + LIMIT_PROPERTY);
        }
    }

    /** The parser holds a whole tag or text in memory, so the bytes read between two calls are limited. */
    void startToken() {
        tokenStart = position;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        position += Math.max(0, count);
        if (position > entry.getSize() || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
            throw new IOException("the part does not match its size or checksum");
        }
        if (position - tokenStart > Cells.MOST_ROW_BYTES) {
            throw tooLarge();
        }
        return count;
    }

    PumphouseException tooLarge() {
        return InputFiles.failure(
                ErrorCode.LIMIT_EXCEEDED,
                file,
                "a cell in " + partName() + " is over the limit of " + CellText.MOST_CHARACTERS
                        + " characters; shorten it");
    }

    /** Reads to the end, where the checksum is checked. */
    void drain() throws IOException {
        byte[] ignored = new byte[4096];
        while (read(ignored, 0, ignored.length) >= 0) {
            startToken();
        }
    }

    String partName() {
        return RowErrors.quote(entry.getName());
    }

    double progress() {
        return (double) position / Math.max(1, entry.getSize());
    }
}
