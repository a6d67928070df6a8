package io.pumphouse.engine.run;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Companions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Tells whether the file at a path has changed. It is read before its load can start, so this takes its length and two
 * independent checksums, which cost a tenth of what SHA-256 does. It is not proof against forgery, and need not be.
 */
final class Fingerprint {
    private static final int MOST_BUFFERED = 256 * 1024;

    private Fingerprint() {}

    /** A table's memo file is part of it. */
    static String of(LocalFile file) throws IOException {
        StringBuilder print = new StringBuilder(of(file.path()));
        for (String extension : Companions.of(file.name())) {
            Optional<LocalFile> companion = file.companion(extension);
            if (companion.isPresent()) {
                print.append('+').append(of(companion.get().path()));
            }
        }
        return print.toString();
    }

    static String of(Path file) throws IOException {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        long length = 0;
        try (FileChannel in = FileChannel.open(file)) {
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(MOST_BUFFERED, in.size() + 1));
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer.clear())) {
                first.update(buffer.array(), 0, count);
                second.update(buffer.array(), 0, count);
                length += count;
            }
        }
        return length + ":" + HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue());
    }
}
