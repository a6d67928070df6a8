package io.pumphouse.files.parts;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.CellText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;

/** One part's unpacked bytes, held to the limits on size and to the checksum, which the JDK does not check. */
public final class PartStream extends CheckedInputStream {
    public static final String LIMIT_PROPERTY = "pumphouse.maxUnpackedMegabytes";

    private static final long USUAL_MOST_MEGABYTES = 8192;

    private static final long UNKNOWN = -1;

    private final ZipEntry entry;
    private final LocalFile file;
    private long position;
    private long tokenStart;

    PartStream(InputStream unpacked, ZipEntry entry, LocalFile file) {
        // The parser asks for little at a time, and inflating is faster in long runs.
        super(new BufferedInputStream(unpacked, (int) Math.min(64 * 1024, Math.max(1, entry.getSize()))), new CRC32());
        this.entry = entry;
        this.file = file;
        checkSize(entry.getSize(), file);
    }

    /** A file that is its own only part. */
    public static PartStream whole(LocalFile file) throws IOException {
        ZipEntry entry = new ZipEntry(file.name());
        entry.setSize(InputFiles.size(file));
        checkSize(entry.getSize(), file);
        return new PartStream(Files.newInputStream(file.path()), entry, file);
    }

    public static long mostBytes() {
        return Long.getLong(LIMIT_PROPERTY, USUAL_MOST_MEGABYTES) << 20;
    }

    public static void checkSize(long unpacked, LocalFile file) {
        if (unpacked >= mostBytes()) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "a part of the workbook unpacks to " + (unpacked >> 20) + " MB or more, and the limit is "
                            + (mostBytes() >> 20) + "; split it, or raise the system property " + LIMIT_PROPERTY);
        }
    }

    /** The parser holds a whole tag or text in memory, so the bytes read between two calls are limited. */
    public void startToken() {
        tokenStart = position;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        position += Math.max(0, count);
        if (position > entry.getSize()
                || (count < 0 && entry.getCrc() != UNKNOWN && getChecksum().getValue() != entry.getCrc())) {
            throw new IOException("the part does not match its size or checksum");
        }
        if (position - tokenStart > Cells.MOST_ROW_BYTES) {
            throw CellText.tooLong().orAt(Location.named(file.name()));
        }
        return count;
    }

    /** Reads to the end, where the checksum is checked. */
    public void drain() throws IOException {
        byte[] ignored = new byte[4096];
        while (read(ignored, 0, ignored.length) >= 0) {
            startToken();
        }
    }

    public PumphouseException malformed() {
        String what = entry.getCrc() == UNKNOWN ? "its XML" : "its part " + RowErrors.quote(entry.getName());
        return Book.damaged(file, what + " cannot be read");
    }

    public double progress() {
        return (double) position / Math.max(1, entry.getSize());
    }
}
