package io.pumphouse.files.dbase;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import org.jspecify.annotations.Nullable;

/**
 * A field's place in a record.
 *
 * @param shortBit which of Visual FoxPro's hidden flags says that the last byte holds the value's length, or -1
 * @param nullBit which of them says that it is null, or -1
 */
record Field(String name, Storage storage, int offset, int length, int shortBit, int nullBit) {
    enum Storage {
        TEXT(DataType.STRING),
        WHOLE_DIGITS(DataType.LONG),
        /** Programs write more places than they declare, so the type does not fix them. */
        DIGITS(DataType.DECIMAL),
        DATE(DataType.DATE),
        LOGICAL(DataType.BOOLEAN),
        MEMO(DataType.STRING),
        BINARY_MEMO(DataType.BINARY),
        BYTES(DataType.BINARY),
        INTEGER(DataType.INT),
        DOUBLE(DataType.DOUBLE),
        CURRENCY(DataType.DECIMAL),
        JULIAN_TIMESTAMP(DataType.TIMESTAMP),
        SORTABLE_INTEGER(DataType.INT),
        SORTABLE_DOUBLE(DataType.DOUBLE),
        BORLAND_TIMESTAMP(DataType.TIMESTAMP);

        @SuppressWarnings("ImmutableEnumChecker")
        private final DataType type;

        Storage(DataType type) {
            this.type = type;
        }

        boolean isMemo() {
            return this == MEMO || this == BINARY_MEMO;
        }

        /** Null if no field of this letter has this length. */
        static @Nullable Storage of(char letter, int length, int places, Dialect dialect) {
            boolean seventh = dialect == Dialect.DBASE_7;
            return switch (letter) {
                case 'C' -> TEXT;
                case 'V' -> dialect == Dialect.VISUAL_FOXPRO ? TEXT : null;
                case 'N' -> places == 0 && length <= DecimalVector.COMPACT_DIGITS ? WHOLE_DIGITS : DIGITS;
                case 'F' -> DIGITS;
                case 'D' -> length >= 8 ? DATE : null;
                case 'L' -> length >= 1 ? LOGICAL : null;
                case 'M' -> MEMO;
                case 'G', 'P', 'W' -> BINARY_MEMO;
                case 'B' -> length == 8 ? DOUBLE : BINARY_MEMO;
                case 'Q' -> BYTES;
                case 'I', '+' -> length != 4 ? null : seventh ? SORTABLE_INTEGER : INTEGER;
                case 'O' -> length != 8 ? null : seventh ? SORTABLE_DOUBLE : DOUBLE;
                case 'Y' -> length == 8 ? CURRENCY : null;
                case 'T', '@' -> length != 8 ? null : seventh ? BORLAND_TIMESTAMP : JULIAN_TIMESTAMP;
                default -> null;
            };
        }
    }

    Column column() {
        return new Column(name, storage == Storage.TEXT ? DataType.string(length) : storage.type);
    }
}
