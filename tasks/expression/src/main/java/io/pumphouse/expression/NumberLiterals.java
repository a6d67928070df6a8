package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.expression.Syntax.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives a written number its value and type. */
final class NumberLiterals {
    private static final int LONGEST = 400;

    private NumberLiterals() {}

    static Literal read(Formula formula, Token token) {
        String text = token.text().toUpperCase(Locale.ROOT);
        try {
            boolean whole = text.startsWith("0X") || !(text.contains(".") || text.contains("E") || text.endsWith("F"));
            Literal literal = null;
            if (text.length() <= LONGEST) {
                literal = whole ? integer(token.offset(), text) : fraction(token.offset(), text);
            }
            if (literal != null) {
                return literal;
            }
        } catch (NumberFormatException e) {
            throw Places.badSyntax(
                    formula,
                    token.offset(),
                    token.describe() + " is not a number; put a name that starts with a digit in [brackets]");
        }
        throw Places.badSyntax(
                formula,
                token.offset(),
                token.describe()
                        + " does not fit its type; a decimal holds 38 digits, and a double is written 1.5E40L");
    }

    private static @Nullable Literal integer(int offset, String text) {
        int suffix = text.endsWith("UL") || text.endsWith("LU") ? 2 : text.endsWith("U") || text.endsWith("L") ? 1 : 0;
        String digits = text.substring(0, text.length() - suffix);
        BigInteger value = digits.startsWith("0X") ? new BigInteger(digits.substring(2), 16) : new BigInteger(digits);
        if (value.bitLength() >= Long.SIZE) {
            return suffix == 0 ? decimal(offset, new BigDecimal(value)) : null;
        }
        boolean unsigned = text.contains("U");
        SsisType narrow = unsigned ? SsisType.DT_UI4 : SsisType.DT_I4;
        SsisType wide = unsigned ? SsisType.DT_UI8 : SsisType.DT_I8;
        boolean isWide = text.contains("L") || !narrow.holds(value.longValue());
        return new Literal(offset, Type.of(isWide ? wide : narrow), value.longValue());
    }

    private static @Nullable Literal fraction(int offset, String text) {
        if (!text.endsWith("F") && !text.endsWith("L")) {
            return decimal(offset, new BigDecimal(text));
        }
        SsisType type = text.endsWith("F") ? SsisType.DT_R4 : SsisType.DT_R8;
        double value = type.round(new BigDecimal(text.substring(0, text.length() - 1)).doubleValue());
        return Double.isFinite(value) ? new Literal(offset, Type.of(type), value) : null;
    }

    private static @Nullable Literal decimal(int offset, BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        long precision = Math.max((long) value.precision() - value.scale(), 0) + scale;
        return precision > DataType.MAX_PRECISION
                ? null
                : new Literal(offset, Type.decimal((int) precision - scale, scale), value);
    }
}
