package io.pumphouse.api.rows;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or variable.
 *
 * @param precision the most digits of a decimal or characters of a string; 0 for no limit
 * @param scale the places of a decimal that has a precision, or of the seconds of a time or timestamp
 */
public record DataType(Kind kind, int precision, int scale) {
    public static final int MAX_PRECISION = 38;
    public static final int MICROSECOND_SCALE = 6;

    public static final DataType STRING = of(Kind.STRING);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType INT = of(Kind.INT);
    public static final DataType LONG = of(Kind.LONG);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    /** A decimal whose values each keep their own number of places. */
    public static final DataType DECIMAL = of(Kind.DECIMAL);

    public static final DataType DATE = of(Kind.DATE);
    public static final DataType TIME = of(Kind.TIME);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final DataType UUID = of(Kind.UUID);
    public static final DataType BINARY = of(Kind.BINARY);
    /** A file's column that nothing has asked a type of yet. It cannot be declared. */
    public static final DataType CELL = of(Kind.CELL);

    private static final Pattern SPELLING =
            Pattern.compile("\\s*([a-z]+)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?\\s*");

    public enum Kind {
        STRING,
        BOOLEAN,
        INT,
        LONG,
        DOUBLE,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        UUID,
        BINARY,
        CELL;

        public boolean isNumber() {
            return this == INT || this == LONG || this == DOUBLE || this == DECIMAL;
        }

        public boolean hasTimeOfDay() {
            return this == TIME || this == TIMESTAMP || this == TIMESTAMPTZ;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static DataType of(Kind kind) {
        return new DataType(kind, 0, kind.hasTimeOfDay() ? MICROSECOND_SCALE : 0);
    }

    public static DataType decimal(int precision, int scale) {
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    public static DataType string(int mostCharacters) {
        return new DataType(Kind.STRING, mostCharacters, 0);
    }

    /** Reads a type as packages spell it, such as {@code decimal(12,2)}. */
    public static DataType parse(String text) {
        Matcher parts = SPELLING.matcher(text.toLowerCase(Locale.ROOT));
        List<String> names = Arrays.stream(Kind.values())
                .filter(kind -> kind != Kind.CELL)
                .map(Kind::toString)
                .toList();
        if (!parts.matches() && text.contains("(") && !text.contains(")")) {
            throw unknown(text, "inside { } or [ ] a comma ends the value, so quote the type: \"decimal(12,2)\"");
        }
        if (!parts.matches() || !names.contains(parts.group(1))) {
            throw unknown(text, Names.suggest(text, names));
        }
        Kind kind = Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
        if (parts.group(2) == null) {
            return of(kind);
        }
        int size = Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        if (kind == Kind.DECIMAL) {
            if (size < 1 || size > MAX_PRECISION || scale > size) {
                throw unknown(text, "write decimal(digits,places) with 1 to 38 digits, the places among them");
            }
            return decimal(size, scale);
        }
        if (parts.group(3) == null && kind == Kind.STRING && size > 0) {
            return string(size);
        }
        if (parts.group(3) == null && kind.hasTimeOfDay() && size <= MICROSECOND_SCALE) {
            return new DataType(kind, 0, size);
        }
        throw unknown(text, "write " + kind);
    }

    private static PumphouseException unknown(String text, String mend) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, "'" + text + "' is not a type; " + mend);
    }

    // Written out because the generated equals and hashCode of a record are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return (kind.hashCode() * 31 + precision) * 31 + scale;
    }

    @Override
    public String toString() {
        if (kind.hasTimeOfDay() && scale != MICROSECOND_SCALE) {
            return kind + "(" + scale + ")";
        }
        if (precision == 0) {
            return kind.toString();
        }
        return kind + "(" + precision + (kind == Kind.DECIMAL ? "," + scale : "") + ")";
    }
}
