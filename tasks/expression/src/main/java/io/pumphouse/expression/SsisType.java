package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import org.jspecify.annotations.Nullable;

/** The types of SSIS, which are finer than {@link DataType}, each with the type that holds its values. */
enum SsisType {
    // Integers come narrowest first, so the first that holds a range is the smallest.
    DT_I1(DataType.INT, Byte.MIN_VALUE, Byte.MAX_VALUE),
    DT_UI1(DataType.INT, 0, 0xFF),
    DT_I2(DataType.INT, Short.MIN_VALUE, Short.MAX_VALUE),
    DT_UI2(DataType.INT, 0, 0xFFFF),
    DT_I4(DataType.INT, Integer.MIN_VALUE, Integer.MAX_VALUE),
    DT_UI4(DataType.LONG, 0, 0xFFFF_FFFFL),
    DT_I8(DataType.LONG, Long.MIN_VALUE, Long.MAX_VALUE),
    DT_UI8(DataType.LONG, 0, Long.MAX_VALUE),
    DT_R4(DataType.DOUBLE),
    DT_R8(DataType.DOUBLE),
    DT_CY(DataType.decimal(19, 4)),
    DT_DECIMAL(DataType.DECIMAL),
    DT_NUMERIC(DataType.DECIMAL),
    DT_BOOL(DataType.BOOLEAN),
    DT_GUID(DataType.UUID),
    DT_BYTES(DataType.BINARY),
    DT_IMAGE(DataType.BINARY),
    DT_STR(DataType.STRING),
    DT_WSTR(DataType.STRING),
    DT_TEXT(DataType.STRING),
    DT_NTEXT(DataType.STRING),
    DT_DATE(DataType.TIMESTAMP),
    DT_FILETIME(DataType.TIMESTAMP),
    DT_DBDATE(DataType.DATE),
    DT_DBTIME(new DataType(DataType.Kind.TIME, 0, 0)),
    DT_DBTIME2(DataType.TIME),
    DT_DBTIMESTAMP(DataType.TIMESTAMP),
    DT_DBTIMESTAMP2(DataType.TIMESTAMP),
    DT_DBTIMESTAMPOFFSET(DataType.TIMESTAMPTZ);

    @SuppressWarnings("ImmutableEnumChecker")
    private final DataType data;

    private final long least;
    private final long most;

    SsisType(DataType data) {
        this(data, 0, 0);
    }

    SsisType(DataType data, long least, long most) {
        this.data = data;
        this.least = least;
        this.most = most;
    }

    static @Nullable SsisType named(String name) {
        for (SsisType type : values()) {
            if (type.name().equals(name)) {
                return type;
            }
        }
        return null;
    }

    DataType data() {
        return data;
    }

    long most() {
        return most;
    }

    boolean isSigned() {
        return least < 0;
    }

    boolean holds(long value) {
        return value >= least && value <= most;
    }

    /** The most digits of an integer. */
    int digits() {
        return Long.toString(most).length();
    }

    /** The smallest integer type that holds both; null for DT_UI8 with a signed type, which SSIS refuses. */
    @Nullable
    SsisType widen(SsisType other) {
        if (this == DT_UI8 || other == DT_UI8) {
            return isSigned() || other.isSigned() ? null : DT_UI8;
        }
        for (SsisType type : values()) {
            if (type.holds(Math.min(least, other.least)) && type.holds(Math.max(most, other.most))) {
                return type;
            }
        }
        return null;
    }

    /** The value at this floating-point type's precision. Going by text keeps 1.1F from showing as 1.100000023. */
    double round(double value) {
        return this == DT_R4 ? Double.parseDouble(Float.toString((float) value)) : value;
    }

    /** How a cast to this type is written. */
    String usage() {
        return switch (this) {
            case DT_STR -> "(DT_STR,length,codepage)";
            case DT_WSTR, DT_BYTES -> "(" + this + ",length)";
            case DT_TEXT -> "(DT_TEXT,codepage)";
            case DT_DECIMAL -> "(DT_DECIMAL,places), with up to 28 places";
            case DT_NUMERIC -> "(DT_NUMERIC,digits,places), with 1 to 38 digits and the places among them";
            case DT_DBTIME2, DT_DBTIMESTAMP2, DT_DBTIMESTAMPOFFSET -> "(" + this + ",places), with up to 7 places";
            default -> "(" + this + ")";
        };
    }
}
