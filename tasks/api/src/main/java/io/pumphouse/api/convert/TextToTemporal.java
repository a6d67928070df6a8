package io.pumphouse.api.convert;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Cells or strings to dates, times and timestamps, by a declared format or in one order for the whole column. */
final class TextToTemporal extends TextConversion {
    // A layout is learnt only at the top of each batch, so a ragged column does not pay for it in every row.
    private static final int LEARNING_ROWS = 16;
    private static final Refusal AMBIGUOUS = new Refusal(
            ErrorCode.AMBIGUOUS_VALUE,
            "can be read as more than one date, and no other value in the column settles it;"
                    + " declare the order, such as 'format: dd/MM/yyyy' or 'format: MM/dd/yyyy'");

    private final TemporalTarget target;
    private final DateParser parser;
    private final ColumnReading reading;
    private final @Nullable DeclaredFormat format;
    private @Nullable FixedLayout textLayout;
    private @Nullable FixedLayout temporalLayout;

    TextToTemporal(
            DataType type, ColumnDeclaration declared, @Nullable String column, CellVector.@Nullable Source source) {
        super(type, column);
        target = new TemporalTarget(type, declared);
        MonthNames months = new MonthNames(declared.locale());
        parser = new DateParser(months);
        format = declared.format() == null
                ? null
                : new DeclaredFormat(declared.format(), type, declared.locale(), months);
        textLayout = format == null ? null : format.layout(type);
        reading = new ColumnReading(
                source,
                declared,
                new DateParser(months),
                format == null ? orderIn(declared.locale()) : null,
                AMBIGUOUS);
    }

    /** A language alone settles nothing, since English is written both ways. */
    private static @Nullable Reading orderIn(@Nullable Locale locale) {
        if (locale == null || locale.getCountry().isEmpty()) {
            return null;
        }
        String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
        return pattern.startsWith("d") ? Reading.DAY_FIRST : pattern.startsWith("M") ? Reading.MONTH_FIRST : null;
    }

    @Override
    int convertCommon(Vector input, int first, Vector output) {
        int row = first;
        while (row < input.size() && convertFixed((BytesVector) input, row, (LongVector) output)) {
            row++;
        }
        return row;
    }

    private boolean convertFixed(BytesVector values, int row, LongVector output) {
        if (values.isNull(row)) {
            output.setNull(row);
            return true;
        }
        CellKind kind = Text.kind(values, row);
        FixedLayout layout = kind == CellKind.TEXT ? textLayout : kind == CellKind.TEMPORAL ? temporalLayout : null;
        long value =
                layout == null ? FixedLayout.DECLINED : layout.read(values.data(), values.start(row), values.end(row));
        output.set(row, value);
        return value != FixedLayout.DECLINED;
    }

    @Override
    @Nullable
    Refusal parse(BytesVector input, int row, CellKind kind, Vector output) {
        Refusal refusal;
        if (kind == CellKind.NUMBER && (format == null || !format.isAllDigits())) {
            refusal = new Refusal(
                    ErrorCode.BAD_VALUE,
                    "is a number, not " + target.noun()
                            + "; format the cell as a date, or declare how its digits are read, such as 'format: yyyyMMdd'");
        } else if (format == null || kind == CellKind.TEMPORAL) {
            refusal = readUndeclared(input);
            if (refusal == null && row < LEARNING_ROWS) {
                learnLayout(kind);
            }
        } else {
            refusal = readDeclared(format);
        }
        return refusal != null ? refusal : target.put(parser.moment, (LongVector) output, row);
    }

    private @Nullable Refusal readDeclared(DeclaredFormat declared) {
        if (declared.read(text, parser.moment)) {
            return null;
        }
        text.rewind();
        boolean iso = declared.admitsIso()
                && parser.read(text)
                && (parser.isYearFirst()
                        ? text.characterAt(text.start + 4) == '-'
                        : !parser.moment.hasDate() && text.characterAt(text.start + 5) == ':');
        return iso
                ? null
                : new Refusal(
                        ErrorCode.BAD_VALUE,
                        "is not " + target.noun() + " in the format " + declared
                                + "; mend the value or the 'format', or list it under 'nulls'");
    }

    private @Nullable Refusal readUndeclared(BytesVector input) {
        if (!parser.read(text)) {
            return new Refusal(
                    ErrorCode.BAD_VALUE,
                    "is not " + target.noun() + "; mend the value, declare its 'format', or list it under 'nulls'");
        }
        return reading.apply(parser, text, input);
    }

    private void learnLayout(CellKind kind) {
        Reading order = parser.isYearFirst() ? null : reading.settled();
        FixedLayout layout = parser.isYearFirst() || order != null ? FixedLayout.like(text, order, type) : null;
        if (layout != null && kind == CellKind.TEMPORAL) {
            temporalLayout = layout;
        } else if (layout != null) {
            textLayout = layout;
        }
    }
}
