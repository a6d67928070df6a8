package io.pumphouse.files.paradox;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import org.jspecify.annotations.Nullable;

/** A field's place in a record. {@code size} is its length in bytes or, for a BCD number, its decimal places. */
record Field(String name, Storage storage, int offset, int size) {
    /** The bytes after the part of a long value that its record holds: where the whole is, its length, and a stamp. */
    static final int POINTER_BYTES = 10;

    private static final int BCD_BYTES = 17;

    enum Storage {
        ALPHA,
        DATE,
        INTEGER,
        NUMBER,
        LOGICAL,
        MEMO,
        BLOB,
        GRAPHIC,
        TIME,
        TIMESTAMP,
        BCD,
        BYTES;

        /** Null if no field of this code has this size. */
        static @Nullable Storage of(int code, int size) {
            return switch (code) {
                case 0x01 -> size > 0 ? ALPHA : null;
                case 0x02 -> size == 4 ? DATE : null;
                case 0x03, 0x04, 0x16 -> size == 2 || size == 4 ? INTEGER : null;
                case 0x05, 0x06 -> size == 8 ? NUMBER : null;
                case 0x09 -> size == 1 ? LOGICAL : null;
                case 0x0C -> size >= POINTER_BYTES ? MEMO : null;
                case 0x0D, 0x0E, 0x0F -> size >= POINTER_BYTES ? BLOB : null;
                case 0x10 -> size >= POINTER_BYTES ? GRAPHIC : null;
                case 0x14 -> size == 4 ? TIME : null;
                case 0x15 -> size == 8 ? TIMESTAMP : null;
                case 0x17 -> size <= 2 * (BCD_BYTES - 1) ? BCD : null;
                case 0x18 -> size > 0 ? BYTES : null;
                default -> null;
            };
        }
    }

    int length() {
        return storage == Storage.BCD ? BCD_BYTES : size;
    }

    Column column() {
        return new Column(
                name,
                switch (storage) {
                    case ALPHA -> DataType.string(size);
                    case MEMO -> DataType.STRING;
                    case DATE -> DataType.DATE;
                    case INTEGER -> DataType.INT;
                    case NUMBER -> DataType.DOUBLE;
                    case LOGICAL -> DataType.BOOLEAN;
                    case TIME -> DataType.TIME;
                    case TIMESTAMP -> DataType.TIMESTAMP;
                    case BCD -> DataType.DECIMAL;
                    case BLOB, GRAPHIC, BYTES -> DataType.BINARY;
                });
    }
}
