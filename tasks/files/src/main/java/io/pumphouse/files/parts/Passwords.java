package io.pumphouse.files.parts;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.sheet.Book;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.jspecify.annotations.Nullable;

/** Opens workbooks that are locked. */
public final class Passwords {
    public static final String LOCKED_PACKAGE = "EncryptedPackage";

    private static final int MOST_HASH_ROUNDS = 10_000_000;

    private Passwords() {}

    /** Excel locks a workbook that is only protected from changes with a password that it never asks for. */
    public static void unlock(EncryptionInfo encryption, LocalFile file, @Nullable String password)
            throws GeneralSecurityException {
        if (encryption.getVerifier().getSpinCount() > MOST_HASH_ROUNDS) {
            throw Book.damaged(file, "its lock asks for more rounds of hashing than the format allows");
        }
        Decryptor decryptor = encryption.getDecryptor();
        boolean isGiven = password != null && !password.isEmpty();
        if ((isGiven && decryptor.verifyPassword(password)) || decryptor.verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
            return;
        }
        throw InputFiles.failure(
                ErrorCode.UNREADABLE_FILE,
                file,
                isGiven
                        ? "the password does not open this workbook; check it, or send the workbook unlocked"
                        : "the workbook has a password; give 'passwordFrom' or 'password', or send it unlocked");
    }

    /** A temporary file, which only this user can read, of the zip archive inside. The caller deletes it. */
    static Path decryptPackage(LocalFile file, @Nullable String password) {
        return CompoundFile.read(file, root -> {
            if (!root.hasEntryCaseInsensitive(LOCKED_PACKAGE)) {
                throw InputFiles.failure(
                        ErrorCode.UNREADABLE_FILE, file, "this is an older kind of Office file; leave 'format' out");
            }
            EncryptionInfo encryption = new EncryptionInfo(root);
            unlock(encryption, file, password);
            try (InputStream plain = encryption.getDecryptor().getDataStream(root)) {
                return copyToTemporaryFile(plain);
            }
        });
    }

    private static Path copyToTemporaryFile(InputStream plain) throws IOException {
        Path copy = Files.createTempFile("pumphouse-workbook", null);
        // Files.copy would make the file afresh, for everyone to read.
        try (OutputStream output = Files.newOutputStream(copy)) {
            plain.transferTo(output);
            return copy;
        } catch (IOException | RuntimeException e) {
            Files.delete(copy);
            throw e;
        }
    }
}
