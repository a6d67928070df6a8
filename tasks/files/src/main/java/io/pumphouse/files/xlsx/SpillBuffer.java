package io.pumphouse.files.xlsx;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Bytes that are written once and then read at random. When there are many, they move off the heap into a file. */
final class SpillBuffer implements AutoCloseable {
    static final int MOST_IN_HEAP = 16 << 20;

    private ByteBuffer buffer = ByteBuffer.allocate(1024);
    private @Nullable FileChannel spill;
    private long spilled;

    /** A buffer to write at least this many more bytes to. */
    ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes && buffer.position() + bytes > MOST_IN_HEAP) {
            flush();
        }
        if (buffer.remaining() < bytes) {
            int capacity = Math.max(buffer.position() + bytes, Math.min(MOST_IN_HEAP, 4 * buffer.capacity()));
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
        return buffer;
    }

    long size() {
        return spilled + buffer.position();
    }

    private FileChannel flush() throws IOException {
        if (spill == null) {
            spill = FileChannel.open(
                    Files.createTempFile("pumphouse-strings", null),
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
    ByteBuffer finish() throws IOException {
        if (spill != null) {
            FileChannel file = flush();
            buffer = file.map(FileChannel.MapMode.READ_ONLY, 0, spilled);
        }
        return buffer;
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
