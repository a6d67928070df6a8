package io.pumphouse.pump.fuzzy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.lookup.Lookup;
import io.pumphouse.pump.spill.HeldBatches;
import io.pumphouse.pump.spill.RowTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a fuzzy lookup, over loaded rows that hold the columns to take and then those to compare. */
final class FuzzyMatching implements Transform.Operator {
    private static final PhraseIndex.Match NO_MATCH = new PhraseIndex.Match(-1, 0, 0);

    private final FuzzyLookup.Settings settings;
    private final Schema input;
    private final Schema taken;
    private final Schema result;
    private final int[] compared;

    private final PhraseIndex index;
    private final RowTable table;

    FuzzyMatching(FuzzyLookup.Settings settings, Schema input, HeldBatches loaded, PhraseIndex index) {
        this.settings = settings;
        this.input = input;

        this.index = index;
        compared = Keys.indexes(input, settings.match().keySet());
        taken = new Schema(loaded.schema().columns().subList(0, settings.take().size()));
        List<Column> columns = new ArrayList<>(input.columns());
        for (int i = 0; i < taken.size(); i++) {
            Keys.addColumn(
                    columns, settings.take().get(i), taken.column(i).type(), "drop or rename it with 'select' first");
        }
        settings.scoring().addColumns(columns);
        result = new Schema(columns);
        List<Batch> rows = new ArrayList<>();
        loaded.drain(batch -> rows.add(addToIndex(batch)));
        table = new RowTable(taken, rows);
    }

    private Batch addToIndex(Batch rows) {
        index.charge(HeldBatches.bytesOf(rows));
        RowErrors errors = new RowErrors();
        for (Phrase phrase : Phrase.of(
                rows, IntStream.range(taken.size(), rows.schema().size()).toArray(), row -> "", errors)) {
            index.add(phrase);
        }
        Keys.failOnFirst(errors, rows);
        return rows.with(taken, rows.vectors().subList(0, taken.size()));
    }

    @Override
    public Schema schema() {
        return result;
    }

    @Override
    public Schema schema(String output) {
        return input;
    }

    @Override
    public void accept(Batch batch, Output output) {
        RowErrors errors = new RowErrors();
        @Nullable Phrase[] phrases = Phrase.of(batch, compared, row -> "", errors);
        List<PhraseIndex.Match> matches = new ArrayList<>();
        IntStream.Builder owners = IntStream.builder();
        IntStream.Builder unmatched = IntStream.builder();
        for (int row : errors.goodRows(batch.size())) {
            Phrase phrase = phrases[row];
            List<PhraseIndex.Match> found = phrase == null ? List.of() : index.find(phrase, settings.matches());
            if (found.isEmpty()) {
                switch (settings.noMatch()) {
                    case KEEP -> found = List.of(NO_MATCH);
                    case OUTPUT -> unmatched.add(row);
                    case REJECT ->
                        errors.add(
                                row,
                                ErrorCode.NO_MATCH,
                                input.column(compared[0]).name(),
                                Keys.describe(batch, compared, row)
                                        + " is like nothing in the lookup; lower 'minSimilarity', or say 'noMatch: keep'");
                }
            }
            matches.addAll(found);
            found.forEach(match -> owners.add(row));
        }
        if (!errors.isEmpty()) {
            output.reject(batch, errors);
        }
        if (settings.noMatch() == Lookup.NoMatch.OUTPUT) {
            output.emit(Lookup.UNMATCHED, batch.take(unmatched.build().toArray()));
        }
        Batch repeated = batch.take(owners.build().toArray());
        table.take(matches.stream().mapToInt(PhraseIndex.Match::number).toArray(), (from, to, rows) -> {
            List<Vector> more = new ArrayList<>(rows.vectors());
            more.addAll(Scoring.vectors(matches.subList(from, to)));
            output.emit(Keys.widen(Keys.slice(repeated, from, to), result, more));
        });
    }

    @Override
    public void close() {
        index.close();
    }
}
