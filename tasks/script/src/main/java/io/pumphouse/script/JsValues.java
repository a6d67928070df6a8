package io.pumphouse.script;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.typedarrays.NativeUint8Array;

/** Takes values into JavaScript and back, and refuses any that the crossing would change. */
final class JsValues {
    private static final long MOST_EXACT = (1L << 53) - 1;
    /** A decimal of this many digits comes back unchanged from a double. */
    private static final int EXACT_DIGITS = 15;

    private final Scriptable globals;
    private final Scriptable decimals;

    JsValues(Scriptable globals, Scriptable decimals) {
        this.globals = globals;
        this.decimals = decimals;
    }

    @Nullable
    Object toScript(Value value) {
        Object boxed = value.boxed();
        if (boxed == null) {
            return null;
        }
        return switch (value.type().kind()) {
            case STRING, CELL, BOOLEAN, INT, DOUBLE -> boxed;
            case LONG -> whole((Long) boxed);
            case DECIMAL -> decimal((BigDecimal) boxed);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> value.text();
            case BINARY -> bytes((byte[]) boxed);
        };
    }

    /** A frozen copy, since changing it would not change the variable. */
    Scriptable rows(Rowset rows) {
        ScriptableObject array = (ScriptableObject) Context.getCurrentContext()
                .newArray(
                        globals,
                        rows.rows().stream().map(row -> row(rows.schema(), row)).toArray());
        array.sealObject();
        return array;
    }

    /** A row of one column is its value, and any other an object. */
    @Nullable
    Object row(Schema columns, List<Value> row) {
        if (row.size() == 1) {
            return toScript(row.get(0));
        }
        Context context = Context.getCurrentContext();
        Scriptable object = context.newObject(globals);
        for (int i = 0; i < row.size(); i++) {
            ScriptRuntime.setObjectElem(object, columns.column(i).name(), toScript(row.get(i)), context);
        }
        return object;
    }

    private static Object whole(long number) {
        if (number == (int) number) {
            return (int) number;
        }
        return number >= -MOST_EXACT && number <= MOST_EXACT ? (Object) (double) number : BigInteger.valueOf(number);
    }

    /** Rhino takes any Java number for one of its own, so a decimal that is only copied keeps its places. */
    private Object decimal(BigDecimal number) {
        return number.precision() <= EXACT_DIGITS || number.stripTrailingZeros().precision() <= EXACT_DIGITS
                ? number
                : new JsDecimal(number, decimals);
    }

    private Object bytes(byte[] bytes) {
        NativeUint8Array array = (NativeUint8Array)
                Context.getCurrentContext().newObject(globals, "Uint8Array", new Object[] {bytes.length});
        System.arraycopy(bytes, 0, array.getBuffer().getBuffer(), 0, bytes.length);
        return array;
    }

    /** The value with a type from which {@code wanted}, if it is known, can be reached without a change. */
    static Value fromScript(@Nullable Object given, @Nullable ColumnDeclaration wanted) {
        DataType type = wanted == null ? DataType.CELL : requireNonNull(wanted.type());
        if (given == null) {
            return new Value(wanted == null ? DataType.STRING : type, null);
        }
        if (given instanceof CharSequence text) {
            return text(text.toString(), wanted != null && type.kind().isNumber() && wanted.locale() == null);
        }
        if (given instanceof BigDecimal number) {
            return new Value(DataType.DECIMAL, number);
        }
        if (given instanceof BigInteger number) {
            return number.bitLength() < Long.SIZE
                    ? Value.of(number.longValue())
                    : new Value(DataType.DECIMAL, new BigDecimal(number));
        }
        if (given instanceof Number number) {
            return number(number.doubleValue(), type, wanted != null && wanted.round() && type.precision() > 0);
        }
        if (given instanceof Boolean) {
            return new Value(DataType.BOOLEAN, given);
        }
        return object(given, type);
    }

    private static Value text(String text, boolean forNumber) {
        if (forNumber) {
            // Most likely "5" + 1, where a file's column was not declared.
            throw bad(
                    ErrorCode.BAD_VALUE,
                    RowErrors.quote(text)
                            + " is text, where a number is wanted; declare the types of the source's 'columns', or use Decimal(text)");
        }
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw bad(
                        ErrorCode.BAD_VALUE,
                        "the text holds half of a character; cut it with Array.from(text), which keeps characters whole");
            }
        }
        return Value.of(text);
    }

    private static Value number(double number, DataType type, boolean rounded) {
        if (type.kind() == DataType.Kind.DOUBLE) {
            return new Value(type, number);
        }
        long whole = (long) number;
        if ((double) whole == number && whole >= -MOST_EXACT && whole <= MOST_EXACT) {
            return type.kind() == DataType.Kind.INT && whole == (int) whole
                    ? new Value(type, (int) whole)
                    : Value.of(whole);
        }
        if (!Double.isFinite(number)) {
            throw bad(
                    ErrorCode.BAD_VALUE,
                    "the result is " + Context.toString(number)
                            + "; look for a division by zero, or arithmetic on text");
        }
        boolean exactType = type.kind() == DataType.Kind.DECIMAL && !rounded;
        return Math.abs(number) > MOST_EXACT || exactType
                ? new Value(DataType.DECIMAL, exact(number))
                : new Value(DataType.DOUBLE, number);
    }

    /** The decimal that a number stands for, unless binary arithmetic may have blurred it. */
    static BigDecimal exact(double number) {
        String text = Context.toString(number);
        if (!Double.isFinite(number)) {
            throw bad(
                    ErrorCode.BAD_VALUE,
                    text + " is not a decimal; look for a division by zero, or arithmetic on text");
        }
        BigDecimal decimal = new BigDecimal(text);
        if (Math.abs(number) > MOST_EXACT || (decimal.scale() > 0 && decimal.precision() > EXACT_DIGITS)) {
            throw bad(
                    ErrorCode.PRECISION_LOSS,
                    text
                            + " has more digits than JavaScript's numbers keep exactly; calculate with Decimal(x), as in Decimal(a).times(b)");
        }
        return decimal;
    }

    private static Value object(Object given, DataType type) {
        if (given instanceof JsDecimal decimal) {
            return new Value(DataType.DECIMAL, decimal.value());
        }
        if (given instanceof NativeUint8Array bytes) {
            int start = bytes.getByteOffset();
            return new Value(
                    DataType.BINARY, Arrays.copyOfRange(bytes.getBuffer().getBuffer(), start, start + bytes.size()));
        }
        if (given instanceof Scriptable date && date.getClassName().equals("Date")) {
            double millis = Context.toNumber(date);
            if (Double.isNaN(millis)) {
                throw bad(ErrorCode.BAD_VALUE, "the Date is invalid; make it from an ISO date such as 2024-01-31");
            }
            OffsetDateTime moment = Instant.ofEpochMilli((long) millis).atOffset(ZoneOffset.UTC);
            return type.kind() == DataType.Kind.TIMESTAMPTZ
                    ? new Value(DataType.TIMESTAMPTZ, moment)
                    : new Value(DataType.TIMESTAMP, moment.toLocalDateTime());
        }
        throw bad(
                ErrorCode.BAD_VALUE,
                Undefined.isUndefined(given)
                        ? "the value is undefined; check the name that it came from, or write null for no value"
                        : "an object or function is not a value; give a string, number, boolean, Decimal, Date or Uint8Array");
    }

    /** The value in exactly this type. */
    static Value convert(@Nullable Object given, DataType type) {
        return Conversions.one(fromScript(given, ColumnDeclaration.of(type)).repeat(1), type);
    }

    private static PumphouseException bad(ErrorCode code, String problem) {
        return new PumphouseException(code, null, problem);
    }
}
