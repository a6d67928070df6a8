package io.pumphouse.api.convert;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Cells or strings to dates, times and timestamps. */
final class TextToTemporal extends TextConversion {
    private final TemporalTarget target;
    private final Moment moment = new Moment();
    private final @Nullable String format;

    TextToTemporal(DataType type, ColumnDeclaration declared, @Nullable String column) {
        super(type, column);
        target = new TemporalTarget(type, declared);
        format = declared.format();
    }

    @Override
    @Nullable
    Refusal parse(BytesVector input, int row, CellVector.CellKind kind, Vector output) {
        String value = text.toString();
        try {
            TemporalAccessor parts = format != null && kind != CellVector.CellKind.TEMPORAL
                    ? DateTimeFormatter.ofPattern(format, Locale.ENGLISH).parse(value)
                    : (type.kind() == DataType.Kind.TIME
                                    ? DateTimeFormatter.ISO_TIME
                                    : value.length() > 10
                                            ? DateTimeFormatter.ISO_DATE_TIME
                                            : DateTimeFormatter.ISO_DATE)
                            .parse(value.replace(' ', 'T'));
            moment.epochDay =
                    parts.isSupported(ChronoField.EPOCH_DAY) ? parts.getLong(ChronoField.EPOCH_DAY) : Moment.NONE;
            moment.nanoOfDay =
                    parts.isSupported(ChronoField.NANO_OF_DAY) ? parts.getLong(ChronoField.NANO_OF_DAY) : Moment.NONE;
            moment.offsetSeconds =
                    parts.isSupported(ChronoField.OFFSET_SECONDS) ? parts.get(ChronoField.OFFSET_SECONDS) : Moment.NONE;
            return target.put(moment, (LongVector) output, row);
        } catch (java.time.DateTimeException e) {
            return Refusal.isNot(target.noun());
        }
    }
}
