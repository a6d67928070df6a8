package io.pumphouse.files.xls;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.parts.CompoundFile;
import io.pumphouse.files.parts.Passwords;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.SpillBuffer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.List;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.crypto.Biff8DecryptingStream;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.jspecify.annotations.Nullable;

/** Takes a workbook's records out of their container, and decrypts them if they are locked. */
final class RecordStream {
    private static final int CHUNK = 64 * 1024;
    private static final int PASSWORD = 0x002F;
    private static final int OLD_PASSWORD_BYTES = 4;

    private RecordStream() {}

    /** Null if the container holds a newer workbook that has a password. */
    static @Nullable SpillBuffer load(LocalFile file, @Nullable String password) throws IOException {
        SpillBuffer store = new SpillBuffer();
        try {
            if (new Specimen(file).head().startsWith(InputFiles.OFFICE_CONTAINER)) {
                return loadContained(file, password, store) ? store : null;
            }
            try (InputStream in = Files.newInputStream(file.path())) {
                copy(in, InputFiles.size(file), store, file, password);
            } catch (GeneralSecurityException | EOFException e) {
                throw Book.damaged(file, "it is cut short");
            }
            return store;
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private static boolean loadContained(LocalFile file, @Nullable String password, SpillBuffer store) {
        return CompoundFile.read(file, root -> {
            if (root.hasEntryCaseInsensitive(Passwords.LOCKED_PACKAGE)) {
                return false;
            }
            // A file that is saved for two versions has both, and the first is the fuller.
            for (String name : List.of("Workbook", "Book")) {
                if (root.hasEntryCaseInsensitive(name)) {
                    try (InputStream in = root.createDocumentInputStream(root.getEntryCaseInsensitive(name))) {
                        copy(in, in.available(), store, file, password);
                    }
                    return true;
                }
            }
            throw InputFiles.unsupported(file, "a Word or other Office document");
        });
    }

    private static void copy(InputStream from, long size, SpillBuffer to, LocalFile file, @Nullable String password)
            throws IOException, GeneralSecurityException {
        InputStream in = new BufferedInputStream(from, CHUNK);
        in.mark(CHUNK);
        Records first = new Records(ByteBuffer.wrap(in.readNBytes(CHUNK)), 0);
        in.reset();
        // Only a mark of protection from changes may come between the first record and this one.
        for (int seen = 0; seen < 3 && first.next(); seen++) {
            if (first.type() == PASSWORD) {
                EncryptionInfo encryption = describe(first, file);
                Passwords.unlock(encryption, file, password);
                write(in.readNBytes(first.end()), to);
                decrypt(new Biff8DecryptingStream(in, first.end(), encryption), size, to);
                return;
            }
        }
        for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
            write(chunk, to);
        }
    }

    private static EncryptionInfo describe(Records record, LocalFile file) {
        // Before Excel 97 there was one method, so the record did not start with its number, which is 0.
        int length = record.length() + (record.length() == OLD_PASSWORD_BYTES ? 2 : 0);
        ByteBuffer bytes = ByteBuffer.allocate(Records.HEAD + length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putShort((short) PASSWORD).putShort((short) length);
        bytes.position(bytes.limit() - record.length()).put(record.slice(0, record.length()));
        try {
            RecordInputStream in = new RecordInputStream(new ByteArrayInputStream(bytes.array()));
            in.nextRecord();
            return new FilePassRecord(in).getEncryptionInfo();
        } catch (RuntimeException e) {
            throw InputFiles.failure(
                    ErrorCode.UNREADABLE_FILE, file, "the workbook is locked in an unknown way; send it unlocked");
        }
    }

    private static void decrypt(Biff8DecryptingStream in, long size, SpillBuffer to) throws IOException {
        while (to.size() + Records.HEAD <= size) {
            int type = in.readRecordSID();
            int length = in.readDataSize();
            if (to.size() + Records.HEAD + length > size) {
                return;
            }
            byte[] record = new byte[Records.HEAD + length];
            ByteBuffer.wrap(record)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putShort((short) type)
                    .putShort((short) length);
            // A sheet's place in the stream is left in the clear.
            int plain = Biff8DecryptingStream.isNeverEncryptedRecord(type)
                    ? length
                    : type == Records.SHEET ? Math.min(length, Integer.BYTES) : 0;
            in.readPlain(record, Records.HEAD, plain);
            if (plain < length) {
                in.readFully(record, Records.HEAD + plain, length - plain);
            }
            write(record, to);
        }
    }

    private static void write(byte[] bytes, SpillBuffer to) {
        try {
            to.room(bytes.length).put(bytes);
        } catch (IOException e) {
            // Unchecked, so that a full disk is not taken for a damaged workbook.
            throw new UncheckedIOException(e);
        }
    }
}
