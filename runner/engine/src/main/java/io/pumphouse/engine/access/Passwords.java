package io.pumphouse.engine.access;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted PBKDF2 hashes, written as {@code pbkdf2-sha256$ROUNDS$SALT$HASH}. */
final class Passwords {
    static final int SLOW = 600_000;

    /** Enough for a password that is too random to guess at any speed, and no burden on a worker's first start. */
    static final int QUICK = 1_000;

    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final HexFormat HEX = HexFormat.of();
    private static final SecureRandom RANDOM = new SecureRandom();

    private Passwords() {}

    static String random(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HEX.formatHex(random);
    }

    static String hash(String password, int rounds) {
        String salt = random(SALT_BYTES);
        return "pbkdf2-sha256$" + rounds + "$" + salt + "$" + HEX.formatHex(derive(password, salt, rounds));
    }

    /** A refusal is always slow, so that its time does not tell whether the user exists. */
    static boolean matches(String password, String stored) {
        String[] parts = stored.split("\\$", -1);
        int rounds = parts.length == 4 ? Integer.parseInt(parts[1]) : 0;
        if (rounds > 0 && MessageDigest.isEqual(derive(password, parts[2], rounds), HEX.parseHex(parts[3]))) {
            return true;
        }
        if (rounds < SLOW) {
            derive(password, random(SALT_BYTES), SLOW - rounds);
        }
        return false;
    }

    private static byte[] derive(String password, String salt, int rounds) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), HEX.parseHex(salt), rounds, HASH_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
