package io.pumphouse.pump.rowwise;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.pump.Condition;
import io.pumphouse.pump.Rehearsal;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.KeyNumbers;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.spill.MemoryBudget;
import io.pumphouse.pump.spill.Packed;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the first row for each key. */
public final class Unique implements Transform<Unique.Settings> {
    @Doc("Keeps the first row for each key, as it comes. The keys are held in memory. Nulls equal one another.")
    @Example("""
            steps:
              - name: load
                flow:
                  - read: { connection: inbox, file: orders.csv, columns: { id: long } }
                  - unique: { key: [id], repeats: reject }
                  - write: { connection: warehouse, table: orders }
            """)
    public record Settings(
            @Doc("The columns that together identify a row. Left out, all do.") @Shorthand
            List<Name> key,

            @Doc("Whether a later row with the same key is filtered out or rejected.") @Default("drop")
            Repeats repeats) {}

    public enum Repeats {
        DROP,
        REJECT
    }

    @Override
    public String name() {
        return "unique";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Rehearsal.TransformPlan prepare(Settings settings, Scope scope) {
        return input -> {
            int[] key = settings.key().isEmpty()
                    ? IntStream.range(0, input.size()).toArray()
                    : Keys.indexes(input, settings.key());
            return context -> new Firsts(input, key, settings.repeats());
        };
    }

    private static final class Firsts implements Operator {
        private final Schema schema;
        private final int[] key;
        private final Repeats repeats;
        private final KeyEncoder encoder;
        private final KeyNumbers seen = new KeyNumbers();
        private final MemoryBudget.Share memory = MemoryBudget.shared().newShare();

        Firsts(Schema schema, int[] key, Repeats repeats) {
            this.schema = schema;
            this.key = key;
            this.repeats = repeats;
            encoder = KeyEncoder.plain(key.length);
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public void accept(Batch batch, Output output) {
            Packed keys = encoder.encode(Keys.pick(batch.vectors(), key), batch.size());
            RowErrors errors = new RowErrors();
            int[] firsts = new int[batch.size()];
            int count = 0;
            for (int row = 0; row < firsts.length; row++) {
                int known = seen.size();
                if (seen.numberOf(keys, row, true) == known) {
                    firsts[count++] = row;
                } else if (repeats == Repeats.REJECT) {
                    errors.add(
                            row,
                            ErrorCode.BAD_ROW,
                            key.length == 1 ? schema.column(key[0]).name() : null,
                            "an earlier row has " + Keys.describe(batch, key, row)
                                    + " too; remove one, or mend its key");
                }
            }
            checkMemory();
            if (errors.isEmpty()) {
                output.filtered(batch.size() - count);
            } else {
                output.reject(batch, errors);
            }
            output.emit(Condition.only(Arrays.copyOf(firsts, count), batch));
        }

        /** The limit is fixed, so that other runs cannot fail this one. They are told, and go to disk sooner. */
        private void checkMemory() {
            memory.hold(seen.bytes());
            if (seen.isFull() || seen.bytes() > Runtime.getRuntime().maxMemory() / 4) {
                throw new PumphouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        null,
                        "the keys have outgrown a quarter of Java's memory; use 'sort' with 'distinct: true', which goes to disk");
            }
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
