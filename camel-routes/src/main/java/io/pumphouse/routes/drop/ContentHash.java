package io.pumphouse.routes.drop;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.connection.FileStore;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Hashes the first bytes of what is written to it. */
final class ContentHash extends OutputStream {
    private final MessageDigest digest = Sha256.newDigest();
    private long wanted;

    private ContentHash(long wanted) {
        this.wanted = wanted;
    }

    static String of(FileStore store, String path, long length) {
        try (ContentHash hash = new ContentHash(length)) {
            store.read(path, 0, hash);
            return hash.hex();
        } catch (IOException e) {
            throw PumphouseException.of(e);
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
