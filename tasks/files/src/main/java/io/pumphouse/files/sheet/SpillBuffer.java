package io.pumphouse.files.sheet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Bytes that are written once and then read at random. When there are many, they move off the heap into a file. */
public final class SpillBuffer implements AutoCloseable {
    public static final int MOST_IN_HEAP = 16 << 20;

    private ByteBuffer buffer = ByteBuffer.allocate(1024);
    private @Nullable FileChannel spill;
    private long spilled;

    /** Fails, with no location, past what one buffer can address. */
    private void checkSize(int more) {
        if (size() + more > Integer.MAX_VALUE) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "the workbook holds over 2 GB of text, which is the limit; split it");
        }
    }

    /** A buffer to write at least this many more bytes to. */
    public ByteBuffer room(int bytes) throws IOException {
        checkSize(bytes);
        if (buffer.remaining() < bytes && buffer.position() + bytes > MOST_IN_HEAP) {
            flush();
        }
        if (buffer.remaining() < bytes) {
            int capacity = Math.max(buffer.position() + bytes, Math.min(MOST_IN_HEAP, 4 * buffer.capacity()));
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
        return buffer;
    }

    public long size() {
        return spilled + buffer.position();
    }

    private FileChannel flush() throws IOException {
        if (spill == null) {
            spill = FileChannel.open(
                    Files.createTempFile("pumphouse-workbook", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        buffer.flip();
        while (buffer.hasRemaining()) {
            spilled += spill.write(buffer);
        }
        buffer.clear();
        return spill;
    }

    /** Everything written. It must not be touched after {@link #close}. */
    public ByteBuffer finish() throws IOException {
        int size = (int) size();
        if (spill != null) {
            FileChannel file = flush();
            buffer = file.map(FileChannel.MapMode.READ_ONLY, 0, spilled);
        }
        return buffer.position(0).limit(size);
    }

    @Override
    public void close() throws IOException {
        if (spill != null) {
            // The mapping lasts until it is collected, and would hold the disk space. Windows forbids the cure.
            try (FileChannel file = spill) {
                if (File.separatorChar == '/'
                        && file.isOpen()
                        && !Thread.currentThread().isInterrupted()) {
                    file.truncate(0);
                }
            }
        }
    }
}
