package io.pumphouse.routes.ftp;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The digest behind fingerprints and content hashes. */
public final class Digests {
    private Digests() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
