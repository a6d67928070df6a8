package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.RowErrors;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An explicit cast: the API's conversions, with the differences that SSIS packages rely on. */
record Cast(Type target) implements Operation {
    @Override
    public String label() {
        return "the cast";
    }

    @Override
    public Operand bind(Call call) {
        return of(call, 0);
    }

    Operand of(Call call, int index) {
        Operand source = call.any(index);
        if (target.isTemporal() && call.literal(index) instanceof String text) {
            source = Operand.constant(Type.STRING, SsisDates.toIso(text));
        }
        Operand cast = convert(source);
        if (cast == null) {
            throw call.mismatch(source.type() + " cannot be cast to " + target.base()
                    + "; go by way of a string, as in " + target.cast() + "(DT_WSTR,50)x, or use a function");
        }
        return narrow(cast);
    }

    private @Nullable Operand convert(Operand source) {
        Type from = source.type();
        boolean fromNumber = from.isNumber() || from.kind() == Kind.BOOLEAN;
        if (target.isText()) {
            return Coercions.convert(target, ColumnDeclaration.of(target.data()), spell(source));
        }
        if (from.isText()) {
            return parse(source);
        }
        if (fromNumber && target.kind() == Kind.BOOLEAN) {
            return Operand.boxed(target, row -> row.real(0) != 0, Coercions.to(Type.DOUBLE, source));
        }
        if (fromNumber && target.isNumber()) {
            return Coercions.to(target, from.isNumber() ? source : Arithmetic.negate(Coercions.to(Type.INT, source)));
        }
        if (from.hasDate() ? target.isTemporal() : from.kind() == target.kind()) {
            return from.isTemporal() ? Coercions.to(target, source) : source.as(target);
        }
        if (from.base() == SsisType.DT_DATE && target.isNumber()) {
            return Coercions.to(target, SsisDates.toSerial(source));
        }
        if (from.isNumber() && target.base() == SsisType.DT_DATE) {
            return SsisDates.fromSerial(Coercions.to(Type.DOUBLE, source));
        }
        if (from.base() == SsisType.DT_FILETIME && target.kind() == Kind.LONG) {
            return Coercions.to(target, SsisDates.toTicks(source));
        }
        if (from.kind() == Kind.TIME && target.kind() == Kind.TIMESTAMP) {
            return Coercions.to(target, SsisDates.today(source));
        }
        if (from.kind() == Kind.UUID && target.kind() == Kind.BINARY) {
            return Operand.boxed(target, row -> windowsBytes((UUID) row.boxed(0)), source);
        }
        return null;
    }

    /** Windows keeps a GUID's first three groups with the low byte first. */
    private static byte[] windowsBytes(UUID id) {
        long high = id.getMostSignificantBits();
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putInt(Integer.reverseBytes((int) (high >>> Integer.SIZE)))
                .putShort(Short.reverseBytes((short) (high >>> Short.SIZE)))
                .putShort(Short.reverseBytes((short) high))
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    /** Text must fit a number exactly; only a number is rounded by a cast. */
    private Operand parse(Operand text) {
        if (!target.isTemporal()) {
            return Coercions.convert(target, ColumnDeclaration.of(target.data()), text);
        }
        DataType full = DataType.of(target.kind());
        return Coercions.to(target, Coercions.convert(Type.of(full), Coercions.declare(full, true), text));
    }

    /** The value as SSIS spells it, where that is not the standard spelling. */
    private static Operand spell(Operand source) {
        return switch (source.type().kind()) {
            case BOOLEAN -> Operand.boxed(Type.STRING, row -> row.integer(0) == 0 ? "False" : "True", source);
            case UUID -> Operand.boxed(Type.STRING, row -> "{" + row.text(0).toUpperCase(Locale.ROOT) + "}", source);
            case TIMESTAMP, TIMESTAMPTZ -> SsisDates.spell(source);
            default -> source;
        };
    }

    /** Applies the limits that the type has beyond those of the type that holds it. */
    private Operand narrow(Operand value) {
        SsisType base = target.base();
        if (base == SsisType.DT_R4) {
            return Operand.boxed(
                    target, row -> fit(Double.isFinite(base.round(row.real(0))), row, base.round(row.real(0))), value);
        }
        if (target.isInteger() && base != Type.of(target.data()).base()) {
            return Operand.boxed(target, row -> fit(base.holds(row.integer(0)), row, row.integer(0)), value);
        }
        if (target.mostBytes() > 0) {
            return Operand.boxed(
                    target, row -> fit(((byte[]) row.boxed(0)).length <= target.mostBytes(), row, row.boxed(0)), value);
        }
        return value;
    }

    private Object fit(boolean fits, Row row, Object result) {
        if (!fits) {
            throw Row.reject(
                    ErrorCode.OUT_OF_RANGE,
                    RowErrors.quote(row.text(0)) + " does not fit " + target.base() + "; cast to a wider type");
        }
        return result;
    }
}
