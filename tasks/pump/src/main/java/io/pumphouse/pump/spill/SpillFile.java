package io.pumphouse.pump.spill;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Words;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/**
 * Records in a temporary file that nobody else can open. On Unix {@code DELETE_ON_CLOSE} unlinks it as it is opened,
 * and Windows deletes it with its last handle, so it goes with the process however that ends.
 */
final class SpillFile implements AutoCloseable {

    private static final int BUFFER_BYTES = 64 * 1024;

    private final Path folder;
    private final FileChannel channel;
    private final ByteBuffer pending = ByteBuffer.allocate(BUFFER_BYTES);
    private long size;

    SpillFile() {
        folder = MemoryBudget.shared().spillFolder();
        FileAttribute<?>[] ownerOnly =
                folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        try {
            Path file = Files.createDirectories(folder).resolve("pumphouse-" + UUID.randomUUID() + ".spill");
            channel = FileChannel.open(file, Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE), ownerOnly);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Where the next record will start. */
    long size() {
        return size;
    }

    void addAll(Cursor records) {
        while (records.next()) {
            add(records);
        }
    }

    void add(Cursor record) {
        for (int at = record.start(); at < record.end; ) {
            if (!pending.hasRemaining()) {
                flush();
            }
            int length = Math.min(pending.remaining(), record.end - at);
            pending.put(record.data, at, length);
            at += length;
            size += length;
        }
    }

    private void flush() {
        try {
            for (pending.flip(); pending.hasRemaining(); ) {
                channel.write(pending);
            }
            pending.clear();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The records between two of the file's sizes. */
    Cursor cursor(long from, long to) {
        flush();
        return new Reader(from, to);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private PumphouseException failure(IOException cause) {
        // An interrupt closes the channel, which is no fault of the disk.
        Cancellation.check();
        String reason = cause instanceof NoSuchFileException
                ? "there is no such folder"
                : PumphouseException.of(cause).problem();
        return new PumphouseException(
                ErrorCode.IO_FAILED,
                null,
                "rows that outgrew memory could not be kept in " + folder + " (" + reason
                        + "); make room there, or name another folder as 'spill' under 'memory' in pumphouse.yaml",
                cause);
    }

    private final class Reader extends Cursor {
        private final long to;
        private long position;
        private int filled;

        Reader(long from, long to) {
            this.to = to;
            position = from;
            data = new byte[(int) Math.min(BUFFER_BYTES, to - from) + Long.BYTES];
        }

        @Override
        public boolean next() {
            if (end == filled && position == to) {
                return false;
            }
            need(HEADER);
            need(Cursor.size(Words.get(data, end)));
            pointAt(data, end);
            return true;
        }

        private void need(int bytes) {
            if (filled - end >= bytes) {
                return;
            }
            byte[] room = data.length < bytes + Long.BYTES ? new byte[bytes + Long.BYTES] : data;
            filled -= end;
            System.arraycopy(data, end, room, 0, filled);
            data = room;
            end = 0;
            try {
                while (filled < bytes) {
                    int wanted = (int) Math.min(data.length - Long.BYTES - filled, to - position);
                    int read = channel.read(ByteBuffer.wrap(data, filled, wanted), position);
                    if (read <= 0) {
                        throw new EOFException("the file ends early");
                    }
                    filled += read;
                    position += read;
                }
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }
}
