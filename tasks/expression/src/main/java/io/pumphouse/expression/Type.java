package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value's type inside an expression.
 *
 * @param base decides the type of results, as in SSIS
 * @param data is what the world outside sees
 * @param mostBytes the length of a DT_BYTES, else 0
 */
record Type(SsisType base, DataType data, int mostBytes) {
    static final Type BOOLEAN = of(SsisType.DT_BOOL);
    static final Type INT = of(SsisType.DT_I4);
    static final Type DOUBLE = of(SsisType.DT_R8);
    static final Type DECIMAL = of(SsisType.DT_NUMERIC);
    static final Type STRING = of(SsisType.DT_WSTR);
    static final Type TIMESTAMP = of(SsisType.DT_DBTIMESTAMP);

    private static final int DT_DECIMAL_DIGITS = 29;
    private static final int MOST_SECOND_PLACES = 7;

    Type(SsisType base, DataType data) {
        this(base, data, 0);
    }

    static Type of(SsisType base) {
        return new Type(base, base.data());
    }

    static Type of(DataType data) {
        SsisType base = switch (data.kind()) {
            case STRING, CELL -> SsisType.DT_WSTR;
            case BOOLEAN -> SsisType.DT_BOOL;
            case INT -> SsisType.DT_I4;
            case LONG -> SsisType.DT_I8;
            case DOUBLE -> SsisType.DT_R8;
            case DECIMAL -> SsisType.DT_NUMERIC;
            case DATE -> SsisType.DT_DBDATE;
            case TIME -> SsisType.DT_DBTIME2;
            case TIMESTAMP -> SsisType.DT_DBTIMESTAMP;
            case TIMESTAMPTZ -> SsisType.DT_DBTIMESTAMPOFFSET;
            case UUID -> SsisType.DT_GUID;
            case BINARY -> SsisType.DT_BYTES;
        };
        return new Type(base, data);
    }

    /** A decimal with this many digits before and after the point or, past 38 in all, one with no fixed size. */
    static Type decimal(int whole, int places) {
        int precision = Math.max(1, whole + places);
        return precision > DataType.MAX_PRECISION ? DECIMAL : of(DataType.decimal(precision, places));
    }

    /** The type as a cast writes it, or null if the sizes do not suit it. */
    static @Nullable Type sized(SsisType base, List<Integer> sizes) {
        int wanted = switch (base) {
            case DT_STR, DT_NUMERIC -> 2;
            case DT_WSTR, DT_BYTES, DT_TEXT, DT_DECIMAL, DT_DBTIME2, DT_DBTIMESTAMP2, DT_DBTIMESTAMPOFFSET -> 1;
            default -> 0;
        };
        if (sizes.size() != wanted || sizes.contains(-1)) {
            return null;
        }
        int size = wanted == 0 ? 0 : sizes.get(0);
        return switch (base) {
            case DT_STR, DT_WSTR -> size > 0 ? new Type(base, DataType.string(size)) : null;
            case DT_BYTES -> size > 0 ? new Type(base, DataType.BINARY, size) : null;
            case DT_DECIMAL ->
                size < DT_DECIMAL_DIGITS ? new Type(base, DataType.decimal(DT_DECIMAL_DIGITS, size)) : null;
            case DT_NUMERIC ->
                size > 0 && size <= DataType.MAX_PRECISION && sizes.get(1) <= size
                        ? of(DataType.decimal(size, sizes.get(1)))
                        : null;
            case DT_DBTIME2, DT_DBTIMESTAMP2, DT_DBTIMESTAMPOFFSET ->
                size <= MOST_SECOND_PLACES
                        ? new Type(
                                base, new DataType(base.data().kind(), 0, Math.min(size, DataType.MICROSECOND_SCALE)))
                        : null;
            default -> of(base);
        };
    }

    Kind kind() {
        return data.kind();
    }

    boolean isInteger() {
        return kind() == Kind.INT || kind() == Kind.LONG;
    }

    boolean isNumber() {
        return kind().isNumber();
    }

    boolean isCell() {
        return kind() == Kind.CELL;
    }

    boolean isText() {
        return kind() == Kind.STRING || isCell();
    }

    boolean hasDate() {
        return kind() == Kind.DATE || kind() == Kind.TIMESTAMP || kind() == Kind.TIMESTAMPTZ;
    }

    boolean isTemporal() {
        return hasDate() || kind() == Kind.TIME;
    }

    /** Whether this is a decimal whose values each keep their own places. */
    boolean isFreeDecimal() {
        return kind() == Kind.DECIMAL && data.precision() == 0;
    }

    /** The digits before the point of an integer or a decimal of fixed size. */
    int wholeDigits() {
        return isInteger() ? base.digits() : data.precision() - data.scale();
    }

    /** An example of a cast to this type, for messages. */
    String cast() {
        return switch (kind()) {
            case STRING, CELL -> "(DT_WSTR,50)";
            case DECIMAL -> "(DT_NUMERIC,18,2)";
            case BINARY -> "(DT_IMAGE)";
            case TIME -> "(DT_DBTIME)";
            case TIMESTAMP -> "(DT_DBTIMESTAMP)";
            case TIMESTAMPTZ -> "(DT_DBTIMESTAMPOFFSET,6)";
            default -> base.usage();
        };
    }

    @Override
    public String toString() {
        return isInteger() && of(data).base != base ? base.name() : data.toString();
    }
}
