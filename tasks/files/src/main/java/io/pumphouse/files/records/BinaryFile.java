package io.pumphouse.files.records;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Optional;

/** A file that is read by position, and is known to be damaged when a position lies outside it. */
public final class BinaryFile implements Closeable {
    private static final int WINDOW_BYTES = 32 * 1024;

    private final LocalFile file;
    private final FileChannel channel;
    private final long size;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long windowStart;

    /** Makes something that takes over an open file. */
    @FunctionalInterface
    public interface Owner<T> {
        T of(BinaryFile file) throws IOException;
    }

    public static <T> T open(LocalFile file, Owner<T> owner) throws IOException {
        BinaryFile opened = new BinaryFile(file);
        try {
            return owner.of(opened);
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    /** The memo file of a table, under the first of these extensions that is there. */
    public static LocalFile memoOf(LocalFile table, String... extensions) {
        for (String extension : extensions) {
            Optional<LocalFile> memo = table.companion(extension);
            if (memo.isPresent()) {
                return memo.get();
            }
        }
        throw InputFiles.failure(
                ErrorCode.FILE_NOT_FOUND,
                table,
                "its memo file " + FileStore.nameOf(LocalFile.withExtension(table.name(), extensions[0]))
                        + " is missing; put it beside the table, or send both in one zip");
    }

    private BinaryFile(LocalFile file) throws IOException {
        this.file = file;
        size = Files.size(file.path());
        channel = FileChannel.open(file.path());
    }

    public LocalFile file() {
        return file;
    }

    public long size() {
        return size;
    }

    /** A little-endian copy of these bytes. */
    public ByteBuffer read(long position, long length) throws IOException {
        if (position < 0 || length < 0 || position + length > size) {
            throw damaged("it ends before the data that it points to");
        }
        if (length > Limits.MOST_VALUE_BYTES) {
            throw Limits.tooLarge(null, "the value");
        }
        if (length > WINDOW_BYTES / 2) {
            return fill(position, (int) length);
        }
        if (position < windowStart || position + length > windowStart + window.limit()) {
            window = fill(position, (int) Math.min(WINDOW_BYTES, size - position));
            windowStart = position;
        }
        int from = (int) (position - windowStart);
        return ByteBuffer.wrap(Arrays.copyOfRange(window.array(), from, from + (int) length))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer fill(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, position + bytes.position()) < 0) {
                throw damaged("it shrank while it was read");
            }
        }
        return bytes.flip();
    }

    public PumphouseException damaged(String how) {
        return InputFiles.damaged(file, how);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
