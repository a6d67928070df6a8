package io.pumphouse.routes.drop;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Tells a whole zip, and so a whole workbook, by the record that is written last. */
final class ZipEnd {
    private static final int SIGNATURE = 0x06054b50;
    private static final int LENGTH = 22;
    private static final int LONGEST_COMMENT = 0xFFFF;
    private static final int DIRECTORY_SIZE = 12;
    private static final int DIRECTORY_START = 16;
    private static final int COMMENT_LENGTH = 20;
    private static final int ZIP64_SIGNATURE = 0x07064b50;
    private static final int ZIP64_LENGTH = 20;

    private ZipEnd() {}

    static boolean isPresent(FileStore store, FileStore.Entry file) {
        long offset = Math.max(0, file.size() - LENGTH - LONGEST_COMMENT - ZIP64_LENGTH);
        if (store.stat(file.path()).filter(now -> now.size() == file.size()).isEmpty()) {
            return false;
        }
        ByteArrayOutputStream read = new ByteArrayOutputStream();
        try {
            store.read(file.path(), offset, read);
        } catch (IOException e) {
            throw PumphouseException.of(e);
        }
        ByteBuffer tail = ByteBuffer.wrap(read.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = tail.limit() - LENGTH; at >= 0; at--) {
            if (tail.getInt(at) == SIGNATURE
                    && at + LENGTH + Short.toUnsignedInt(tail.getShort(at + COMMENT_LENGTH)) <= tail.limit()
                    && endsThisZip(tail, at, offset)) {
                return true;
            }
        }
        return false;
    }

    /** A zip that is stored inside this one has an end record too, but its positions do not fit. */
    private static boolean endsThisZip(ByteBuffer tail, int at, long offset) {
        if (at >= ZIP64_LENGTH && tail.getInt(at - ZIP64_LENGTH) == ZIP64_SIGNATURE) {
            return true;
        }
        return Integer.toUnsignedLong(tail.getInt(at + DIRECTORY_START))
                        + Integer.toUnsignedLong(tail.getInt(at + DIRECTORY_SIZE))
                == offset + at;
    }
}
