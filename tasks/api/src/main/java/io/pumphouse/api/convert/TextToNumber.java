package io.pumphouse.api.convert;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.Vector;
import java.text.DecimalFormatSymbols;
import org.jspecify.annotations.Nullable;

/** Cells or strings to numbers, with one decimal mark and one currency for the whole column. */
final class TextToNumber extends TextConversion {
    // Nineteen digits fit 64 bits, so a value too large for a long shows as negative.
    private static final int LONGEST_PLAIN = 19;
    private static final int NO_MARK = Integer.MIN_VALUE;
    private static final Refusal AMBIGUOUS = new Refusal(
            ErrorCode.AMBIGUOUS_VALUE,
            "has a mark that may be for decimals or for thousands, and no other value in the column settles it;"
                    + " declare 'locale: en-US' for 1,234.5 or 'locale: de-DE' for 1.234,5");

    private final NumberTarget target;
    private final NumberParser parser;
    private final ColumnReading reading;
    private final @Nullable DecimalFormatSymbols symbols;
    private int currency = NumberParser.NONE;

    TextToNumber(
            DataType type, ColumnDeclaration declared, @Nullable String column, CellVector.@Nullable Source source) {
        super(type, column);
        target = new NumberTarget(type, declared.round());
        symbols = declared.locale() == null ? null : DecimalFormatSymbols.getInstance(declared.locale());
        Reading given = null;
        if (symbols != null) {
            given = symbols.getDecimalSeparator() == ',' ? Reading.COMMA : Reading.POINT;
        }
        boolean plainIsStandard = source == null && given == null;
        parser = new NumberParser(plainIsStandard);
        reading = new ColumnReading(source, declared, new NumberParser(plainIsStandard), given, AMBIGUOUS);
    }

    @Override
    int convertCommon(Vector input, int first, Vector output) {
        BytesVector values = (BytesVector) input;
        // Until the column is settled, a value with a mark must go the long way, which notes what it proves.
        int textMark = reading.settled() == null ? NO_MARK : reading.settled() == Reading.POINT ? '.' : ',';
        int row = first;
        while (row < values.size() && convertPlain(values, row, textMark, output)) {
            row++;
        }
        return row;
    }

    /** Converts digits with at most a minus and a decimal mark. */
    private boolean convertPlain(BytesVector values, int row, int textMark, Vector output) {
        if (values.isNull(row)) {
            output.setNull(row);
            return true;
        }
        byte[] data = values.data();
        int start = values.start(row);
        int end = values.end(row);
        boolean negative = start < end && data[start] == '-';
        start += negative ? 1 : 0;
        CellKind kind = Text.kind(values, row);
        if (start == end || end - start > LONGEST_PLAIN || (kind != CellKind.TEXT && kind != CellKind.NUMBER)) {
            return false;
        }
        int mark = kind == CellKind.TEXT ? textMark : '.';
        return (end - start <= Long.BYTES && end >= Long.BYTES)
                ? convertShort(data, start, end, mark, negative, output, row)
                : convertLong(data, start, end, mark, negative, output, row);
    }

    /** Has no loop, whose end a processor would mispredict whenever the length changes. */
    private boolean convertShort(byte[] data, int start, int end, int mark, boolean negative, Vector output, int row) {
        long digits = (EightBytes.at(data, end - Long.BYTES) ^ EightBytes.ZEROS)
                & (-1L << (Long.SIZE - Byte.SIZE * (end - start)));
        long others = EightBytes.tooLarge(digits, EightBytes.ABOVE_NINE);
        int scale = 0;
        if (others != 0) {
            scale = Long.numberOfLeadingZeros(others) >> 3;
            if (Long.bitCount(others) > 1 || scale == 0 || data[end - 1 - scale] != mark) {
                return false;
            }
            // The digits before the mark move up into its place.
            long places = -1L << (Long.SIZE - Byte.SIZE * scale);
            digits = (digits & places) | ((digits << Byte.SIZE) & ~places);
        }
        long unscaled = EightBytes.number(digits);
        return target.putQuickly(negative ? -unscaled : unscaled, scale, output, row);
    }

    private boolean convertLong(byte[] data, int start, int end, int mark, boolean negative, Vector output, int row) {
        long unscaled = 0;
        int scale = 0;
        for (int at = start; at < end; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                unscaled = unscaled * 10 + digit;
            } else if (data[at] == mark && scale == 0 && at < end - 1) {
                scale = end - 1 - at;
            } else {
                return false;
            }
        }
        return unscaled >= 0 && target.putQuickly(negative ? -unscaled : unscaled, scale, output, row);
    }

    @Override
    @Nullable
    Refusal parse(BytesVector input, int row, CellKind kind, Vector output) {
        if (!parser.read(text)) {
            return output instanceof DoubleVector doubles && putNotFinite(doubles, row) ? null : target.notANumber();
        }
        Refusal refusal = null;
        if (kind == CellKind.TEXT) {
            refusal = agreeWithColumn(input);
        } else if (parser.isOpen()) {
            parser.resolve(Reading.POINT);
        }
        return refusal != null ? refusal : parser.putInto(target, output, row);
    }

    private @Nullable Refusal agreeWithColumn(BytesVector input) {
        if (currency == NumberParser.NONE) {
            currency = parser.currency();
        } else if (parser.currency() != NumberParser.NONE && parser.currency() != currency) {
            return new Refusal(
                    ErrorCode.BAD_VALUE,
                    "is in another currency than the column's earlier amounts in " + Character.toString(currency)
                            + "; give the currency a column of its own");
        }
        Refusal refusal = reading.apply(parser, text, input);
        if (refusal != null || !parser.isOpen()) {
            return refusal;
        }
        if (symbols != null
                && parser.groupMark() != NumberParser.NONE
                && parser.groupMark() != symbols.getGroupingSeparator()) {
            return new Refusal(
                    ErrorCode.AMBIGUOUS_VALUE,
                    "has a mark that its locale uses for neither decimals nor thousands; mend the value, or the column's 'locale'");
        }
        return null;
    }

    private boolean putNotFinite(DoubleVector output, int row) {
        text.rewind();
        if (text.takeLast("nan")) {
            output.set(row, Double.NaN);
            return true;
        }
        output.set(row, text.take('-') ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        return text.takeLast("infinity");
    }
}
