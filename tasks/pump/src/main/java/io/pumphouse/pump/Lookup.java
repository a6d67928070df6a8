package io.pumphouse.pump;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds columns from the matching row of a table, query or file. */
public final class Lookup implements Transform<Lookup.Settings> {
    public record Settings(
            @Doc("The rows to look in, named as 'read' names them.") @Flatten
            Read.Settings source,

            @Doc("Each input column with the lookup column that it must equal.")
            Map<Name, Name> match,

            @Doc("The lookup columns to add to each row.") List<Name> take,

            @Doc("Whether a row with no match is rejected, or kept with nulls.") @Default("reject")
            NoMatch noMatch) {}

    public enum NoMatch {
        REJECT,
        KEEP
    }

    @Override
    public String name() {
        return "lookup";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Transform.Plan prepare(Settings settings, Scope scope) {
        if (settings.match().isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING,
                    null,
                    "nothing says which rows match; give 'match: { input column: lookup column }'");
        }
        List<Name> needed = new ArrayList<>(settings.match().values());
        needed.addAll(settings.take());
        return new Loader(settings, new Input(settings.source(), scope, needed), needed);
    }

    /** Loads the key columns, then the columns to take. */
    private record Loader(Settings settings, Input source, List<Name> needed) implements Preloading {
        @Override
        public Batch load(StepContext context) {
            try (RowReader reader = source.open(context)) {
                HeldRows rows = new HeldRows(reader.schema(), needed);
                for (Batch batch = next(reader); batch != null; batch = next(reader)) {
                    rows.add(batch);
                }
                return rows.toBatch();
            }
        }

        // Leaving out a bad row of the lookup would change the result for good rows of the input.
        private static @Nullable Batch next(RowReader reader) {
            Producer.stopIfInterrupted();
            return reader.next(bad -> {
                throw bad.problems().get(0).toException();
            });
        }

        @Override
        public Operator open(Schema input, Batch loaded) {
            return new LookupOperator(settings, input, loaded);
        }
    }
}
