package io.pumphouse.app.dropserver;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.TreeMap;

/** A file on its way in, kept out of sight. Closing it discards it, unless it has been published. */
final class Upload implements Closeable {
    private static final int MOST_GAPS = 10_000;

    private final Path target;
    private final Path staged;
    private final FileChannel channel;

    /** Start and end of each piece that arrived ahead of its turn, as SFTP allows. */
    private final TreeMap<Long, Long> early = new TreeMap<>();

    private long unbrokenSize;
    private long announcedSize;
    private boolean spoiled;

    Upload(Path target, Path staged) throws IOException {
        this.target = target;
        this.staged = staged;
        this.channel = FileChannel.open(staged, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    Path target() {
        return target;
    }

    long size() {
        return unbrokenSize;
    }

    void write(long offset, byte[] data, int start, int length) throws IOException {
        try {
            if (early.size() >= MOST_GAPS) {
                throw new Refusal("The file has over " + MOST_GAPS + " gaps; send it in order");
            }
            ByteBuffer bytes = ByteBuffer.wrap(data, start, length);
            while (bytes.hasRemaining()) {
                channel.write(bytes, offset + bytes.position() - start);
            }
        } catch (IOException | RuntimeException e) {
            spoil();
            throw e;
        }
        early.merge(offset, offset + length, Math::max);
        while (!early.isEmpty() && early.firstKey() <= unbrokenSize) {
            unbrokenSize = Math.max(unbrokenSize, early.pollFirstEntry().getValue());
        }
    }

    /** An upload that stops short of a size that its client announced is not complete. */
    void announceSize(long size) throws Refusal {
        if (size < unbrokenSize) {
            spoil();
            throw new Refusal("An upload cannot be shortened; send the file again");
        }
        announcedSize = Math.max(announcedSize, size);
    }

    void spoil() {
        spoiled = true;
    }

    /** The staged file, once it is known to be whole and on disk. */
    Path seal() throws IOException {
        if (spoiled || !early.isEmpty() || unbrokenSize < announcedSize) {
            throw new Refusal("Parts of the file did not arrive, so it was discarded; send the whole file again");
        }
        channel.force(true);
        channel.close();
        return staged;
    }

    OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] data, int start, int length) throws IOException {
                Upload.this.write(unbrokenSize, data, start, length);
            }
        };
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(staged);
        }
    }
}
