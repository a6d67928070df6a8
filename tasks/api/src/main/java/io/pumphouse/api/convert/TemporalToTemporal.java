package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.LongVector.MICROS_PER_DAY;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps among themselves, and times to other places of a second. */
final class TemporalToTemporal extends RowConversion {
    private final TemporalTarget target;
    private final Moment moment = new Moment();

    TemporalToTemporal(DataType type, ColumnDeclaration declared, @Nullable String column) {
        super(type, column);
        target = new TemporalTarget(type, declared);
    }

    @Override
    @Nullable
    Refusal convert(Vector input, int row, Vector output) {
        long value = ((LongVector) input).get(row);
        Kind from = input.type().kind();
        moment.clear();
        if (from != Kind.TIME) {
            moment.epochDay = from == Kind.DATE ? value : Math.floorDiv(value, MICROS_PER_DAY);
            if (!Dates.isInRange(moment.epochDay)) {
                return TemporalTarget.outOfRange();
            }
        }
        if (from != Kind.DATE) {
            moment.nanoOfDay = Math.floorMod(value, MICROS_PER_DAY) * Moment.NANOS_PER_MICRO;
        }
        if (from == Kind.TIMESTAMPTZ) {
            moment.offsetSeconds = 0;
        }
        return target.put(moment, (LongVector) output, row);
    }
}
