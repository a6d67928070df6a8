package io.pumphouse.pump;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One run of a lookup, over loaded rows that hold its key columns and then the columns to take. */
final class LookupOperator implements Transform.Operator {
    private final Schema schema;
    private final Batch loaded;
    private final boolean rejectsUnmatched;
    private final List<KeyPair> keys = new ArrayList<>();
    private final KeyIndex index;

    LookupOperator(Lookup.Settings settings, Schema input, Batch loaded) {
        this.loaded = loaded;
        rejectsUnmatched = settings.noMatch() == Lookup.NoMatch.REJECT;
        List<Vector> loadedKeys = new ArrayList<>();
        RowErrors errors = new RowErrors();
        for (Name name : settings.match().keySet()) {
            KeyPair key = KeyPair.of(input, name, loaded.schema().column(keys.size()));
            loadedKeys.add(key.right().apply(loaded.vector(keys.size()), errors));
            keys.add(key);
        }
        if (!errors.isEmpty()) {
            RowErrors.RowError first = errors.list().get(0);
            throw new PumphouseException(first.code(), loaded.locate(first.row(), first.column()), first.problem());
        }
        schema = widen(input, settings.take());
        index = new KeyIndex(loadedKeys);
    }

    private Schema widen(Schema input, List<Name> take) {
        List<Column> columns = new ArrayList<>(input.columns());
        for (int i = 0; i < take.size(); i++) {
            Name name = take.get(i);
            if (new Schema(columns).find(name).isPresent()) {
                throw new PumphouseException(
                        ErrorCode.AMBIGUOUS_COLUMN,
                        name.location(),
                        "the rows already have a column '" + name + "'; drop or rename it with 'select' first");
            }
            columns.add(new Column(
                    name.text(), loaded.schema().column(keys.size() + i).type()));
        }
        return new Schema(columns);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void accept(Batch batch, Output output) {
        RowErrors errors = new RowErrors();
        List<Vector> wanted = new ArrayList<>(keys.size());
        for (KeyPair key : keys) {
            wanted.add(key.left().apply(batch.vector(key.leftIndex()), errors));
        }
        int[] matches = index.firstMatches(wanted);
        if (rejectsUnmatched || index.hasRepeats()) {
            check(batch, matches, errors);
        }
        List<Vector> vectors = new ArrayList<>(batch.vectors());
        for (int taken = keys.size(); taken < loaded.schema().size(); taken++) {
            vectors.add(loaded.vector(taken).take(matches));
        }
        output.emit(Rejections.sift(batch, batch.with(schema, vectors), errors, output));
    }

    private void check(Batch batch, int[] matches, RowErrors errors) {
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] >= 0) {
                if (index.nextMatch(matches[row]) >= 0) {
                    throw severalMatches(batch, row, matches[row]);
                }
            } else if (rejectsUnmatched && !errors.has(row)) {
                String place = loaded.size() == 0
                        ? "the lookup, which is empty"
                        : loaded.origin().source();
                errors.add(
                        row,
                        ErrorCode.NO_MATCH,
                        firstKeyName(batch),
                        describeKey(batch, row) + " has no match in " + place
                                + "; add it there, or say 'noMatch: keep'");
            }
        }
    }

    private PumphouseException severalMatches(Batch batch, int row, int first) {
        return new PumphouseException(
                ErrorCode.SEVERAL_MATCHES,
                batch.locate(row, firstKeyName(batch)),
                describeKey(batch, row) + " matches rows " + loaded.rowNumber(first) + " and "
                        + loaded.rowNumber(index.nextMatch(first)) + " of "
                        + loaded.origin().source()
                        + "; remove the repeats there, or match on more columns");
    }

    private String firstKeyName(Batch batch) {
        return batch.schema().column(keys.get(0).leftIndex()).name();
    }

    private String describeKey(Batch batch, int row) {
        StringJoiner parts = new StringJoiner(" with ");
        for (KeyPair key : keys) {
            String name = batch.schema().column(key.leftIndex()).name();
            String value = batch.vector(key.leftIndex()).text(row);
            parts.add(value == null ? "an empty " + name : name + " " + RowErrors.quote(value));
        }
        return parts.toString();
    }
}
