package io.pumphouse.pump.lookup;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.Keys;
import java.util.ArrayList;
import java.util.List;

/** Brings the dates of an as-of match to microseconds. A period includes its start, and not its end. */
final class Periods {
    static final List<Column> COLUMNS = List.of(new Column("start", DataType.LONG), new Column("end", DataType.LONG));

    private final int column;
    private final boolean includesEnd;
    // For the input's column, the start and perhaps the end.
    private final List<Conversion> conversions = new ArrayList<>();

    Periods(Lookup.AsOf asOf, Schema input, List<Column> bounds) {
        column = input.indexOf(asOf.column());
        includesEnd = asOf.through() != null;
        List<Column> all = new ArrayList<>(bounds);
        all.add(0, input.column(column));
        Location place = asOf.column().location();
        Column typed =
                all.stream().filter(one -> !Keys.isText(one.type())).findFirst().orElse(all.get(0));
        Keys.requireDeclared(typed, place, "asOf", "date");
        boolean zoned = typed.type().kind() == DataType.Kind.TIMESTAMPTZ;
        for (Column one : all) {
            DataType.Kind kind =
                    Keys.isText(one.type()) ? typed.type().kind() : one.type().kind();
            if (zoned
                    ? kind != DataType.Kind.TIMESTAMPTZ
                    : kind != DataType.Kind.DATE && kind != DataType.Kind.TIMESTAMP) {
                throw new PumphouseException(
                        ErrorCode.TYPE_MISMATCH,
                        place,
                        "'" + one.name() + "' is " + one.type() + ", and asOf compares dates and timestamps, all with"
                                + " a zone or all without; declare or derive it as one of those");
            }
            DataType type = Keys.isText(one.type()) ? DataType.of(kind) : one.type();
            conversions.add(Conversions.between(one.type(), type, one.name()));
        }
        // As a timestamp, a last day would end as it began.
        if (includesEnd && typed.type().kind() != DataType.Kind.DATE) {
            Keys.requireDeclared(bounds.get(1), place, "'through'", "date", "timestamp");
        }
    }

    int column() {
        return column;
    }

    /** Null where the input is. */
    LongVector moments(Batch input, RowErrors errors) {
        LongVector values = (LongVector) conversions.get(0).apply(input.vector(column), errors);
        LongVector moments = micros(values, 0, 0);
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                moments.setNull(row);
            }
        }
        return moments;
    }

    /** The {@link #COLUMNS}, with no nulls. */
    List<Vector> bounds(List<Vector> columns, RowErrors errors) {
        Vector start = conversions.get(1).apply(columns.get(0), errors);
        Vector end = columns.size() > 1
                ? conversions.get(2).apply(columns.get(1), errors)
                : new Value(DataType.TIMESTAMP, null).repeat(start.size());
        return List.of(
                micros((LongVector) start, Long.MIN_VALUE, 0),
                micros((LongVector) end, Long.MAX_VALUE, includesEnd ? 1 : 0));
    }

    private static LongVector micros(LongVector values, long forNull, int later) {
        long unit = values.type().kind() == DataType.Kind.DATE ? LongVector.MICROS_PER_DAY : 1;
        long most = Long.MAX_VALUE / unit - 1;
        LongVector micros = new LongVector(DataType.LONG, values.size());
        for (int row = 0; row < values.size(); row++) {
            micros.set(
                    row,
                    values.isNull(row) ? forNull : (Math.max(-most, Math.min(most, values.get(row))) + later) * unit);
        }
        return micros;
    }
}
