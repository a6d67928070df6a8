package io.pumphouse.routes.drop;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.connection.FileStore;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipInputStream;

/** Hashes the first bytes of what is written to it. */
final class ContentHash extends OutputStream {
    private final MessageDigest digest = Sha256.newDigest();
    private long wanted;

    private ContentHash(long wanted) {
        this.wanted = wanted;
    }

    static String of(FileStore store, List<String> paths, long length) {
        try (ContentHash hash = new ContentHash(length)) {
            for (String path : paths) {
                store.read(path, 0, hash);
            }
            return hash.hex();
        } catch (IOException e) {
            throw PumphouseException.of(e);
        }
    }

    /** The same, for the files in a zip. */
    static String ofEntries(Path zip) throws IOException {
        try (ContentHash hash = new ContentHash(Long.MAX_VALUE);
                ZipInputStream entries = new ZipInputStream(new BufferedInputStream(Files.newInputStream(zip)))) {
            while (entries.getNextEntry() != null) {
                entries.transferTo(hash);
            }
            return hash.hex();
        }
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        int taken = (int) Math.min(length, wanted);
        digest.update(bytes, offset, taken);
        wanted -= taken;
    }

    private String hex() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
