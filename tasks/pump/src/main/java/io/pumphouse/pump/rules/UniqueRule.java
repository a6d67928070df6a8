package io.pumphouse.pump.rules;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.convert.ColumnRules;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.keys.Repeats;
import java.util.stream.IntStream;

/** Notes each row whose value an earlier row has, even an earlier row that was rejected. Serves one run. */
public final class UniqueRule {
    private final ColumnRules rules;
    private final String heading;
    private final int column;
    private final int[] within;
    private final Repeats repeats;

    public UniqueRule(Schema schema, int column, ColumnRules rules, String heading) {
        this.rules = rules;
        this.heading = heading;
        this.column = column;
        within = Keys.indexes(schema, rules.uniqueWithin());
        repeats = new Repeats(
                IntStream.concat(IntStream.of(column), IntStream.of(within)).toArray());
    }

    public Repeats repeats() {
        return repeats;
    }

    public void apply(Batch converted, RowErrors errors) {
        Vector values = converted.vector(column);
        repeats.find(converted, (row, origin, first) -> {
            if (!ColumnCheck.isEmpty(values, row)) {
                String problem =
                        RowErrors.quote(values.text(row)) + " is also in " + Repeats.place(origin, first, converted)
                                + (within.length == 0 ? "" : ", for " + Keys.describe(converted, within, row))
                                + ", and may come only once";
                errors.add(
                        row,
                        ErrorCode.REPEATED_KEY,
                        heading,
                        ColumnCheck.words(rules, problem, "remove one of the two rows, or correct it"));
            }
        });
    }
}
