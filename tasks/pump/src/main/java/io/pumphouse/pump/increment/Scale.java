package io.pumphouse.pump.increment;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Durations;
import io.pumphouse.api.settings.Name;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Places a watermark column's values on a line of whole numbers: themselves, days or microseconds. */
record Scale(Name name, Column column, DataType type) {
    private static final Duration CLOCKS_DIFFER = Duration.ofDays(2);

    static Scale of(Name name, Schema source) {
        Column column = source.column(source.indexOf(name));
        DataType own = column.type();
        return new Scale(
                name,
                column,
                switch (own.kind()) {
                    case INT, LONG, DECIMAL -> DataType.LONG;
                    case DATE -> DataType.DATE;
                    case TIMESTAMP -> DataType.TIMESTAMP;
                    case TIMESTAMPTZ -> DataType.TIMESTAMPTZ;
                    case STRING, CELL, BOOLEAN, DOUBLE, TIME, UUID, BINARY ->
                        throw wrong(
                                name,
                                "column '" + name + "' is of type " + own
                                        + "; choose a whole number, a date or a timestamp that rises");
                });
    }

    /** Fails at a row that has no place, since no later run would read it. */
    LongVector places(Batch batch, int index) {
        RowErrors misfits = new RowErrors();
        Vector values = batch.vector(index);
        LongVector places = (LongVector)
                Conversions.between(values.type(), type, column.name()).apply(values, misfits);
        long furthest = type.equals(DataType.LONG)
                ? Long.MAX_VALUE
                : span(Duration.between(Instant.EPOCH, Instant.now()).plus(CLOCKS_DIFFER));
        for (int row = 0; row < batch.size(); row++) {
            if (places.isNull(row) || places.get(row) > furthest) {
                String problem = values.isNull(row)
                        ? "the value is empty, so no watermark can tell whether its row is new"
                        : RowErrors.quote(values.text(row))
                                + (places.isNull(row)
                                        ? " is not a " + type
                                        : " lies in the future, and would hide every row until then");
                throw new PumphouseException(
                        ErrorCode.BAD_VALUE,
                        batch.locate(row, column.name()),
                        problem + "; mend it, or leave its row out with a query");
            }
        }
        return places;
    }

    long parse(String text, String what) {
        try {
            Vector value = Conversions.parse(text, ColumnDeclaration.of(type)).repeat(1);
            if (value.isNull(0)) {
                throw wrong(name, "it is empty; give it a value");
            }
            return ((LongVector) value).get(0);
        } catch (PumphouseException misfit) {
            throw wrong(name, what + " does not suit column '" + name + "': " + misfit.problem());
        }
    }

    long overlap(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        long overlap = type.equals(DataType.LONG)
                ? parse(text, "'overlap'")
                : span(Durations.parse(text).plus(roundingUp()));
        if (overlap < 0) {
            throw wrong(name, "'overlap' is negative; give 0 or more");
        }
        return overlap;
    }

    private Duration roundingUp() {
        return type.equals(DataType.DATE) ? Duration.ofDays(1).minusMillis(1) : Duration.ZERO;
    }

    private long span(Duration length) {
        return type.equals(DataType.DATE) ? length.toDays() : TimeUnit.MICROSECONDS.convert(length);
    }

    Value valueAt(long place) {
        LongVector one = new LongVector(type, 1);
        one.set(0, place);
        return one.value(0);
    }

    private static PumphouseException wrong(Name name, String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, name.location(), problem);
    }
}
