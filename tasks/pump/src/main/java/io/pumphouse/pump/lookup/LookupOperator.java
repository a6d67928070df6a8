package io.pumphouse.pump.lookup;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.spill.RowTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One run of a lookup. {@code place} names its rows in messages. */
record LookupOperator(Matching matching, LookupRows rows, String place) implements Transform.Operator {
    @Override
    public Schema schema() {
        return matching.result();
    }

    @Override
    public Schema schema(String output) {
        return matching.input();
    }

    @Override
    public void accept(Batch batch, Output output) {
        RowErrors errors = new RowErrors();
        List<Vector> key = matching.keyOfInput(batch, errors);
        Periods periods = matching.periods();
        LongVector moments = periods == null ? null : periods.moments(batch, errors);
        Candidates candidates = rows.candidatesFor(key, batch.size());
        Candidates.Found found = candidates.find(key, moments);
        int[] matches = found.matches();
        if (found.rivals() != null && matching.settings().several() == Lookup.Several.FAIL) {
            failOnSeveral(batch, matches, found.rivals(), candidates.table(), errors);
        }
        Lookup.NoMatch noMatch = matching.settings().noMatch();
        boolean keepsAll = errors.isEmpty() && (noMatch == Lookup.NoMatch.KEEP || allMatch(matches));
        if (keepsAll) {
            emit(batch, matches, candidates.table(), output);
            return;
        }
        int[] kept = sift(batch, matches, errors, output);
        for (int i = 0; i < kept.length; i++) {
            matches[i] = matches[kept[i]];
        }
        emit(batch.take(kept), Arrays.copyOf(matches, kept.length), candidates.table(), output);
    }

    private static boolean allMatch(int[] matches) {
        int signs = 0;
        for (int match : matches) {
            signs |= match;
        }
        return signs >= 0;
    }

    /** Sends away the rows that are bad or have no match, and returns the others. */
    private int[] sift(Batch batch, int[] matches, RowErrors errors, Output output) {
        Lookup.NoMatch noMatch = matching.settings().noMatch();
        IntStream.Builder kept = IntStream.builder();
        IntStream.Builder unmatched = IntStream.builder();
        for (int row : errors.goodRows(batch.size())) {
            if (matches[row] != Candidates.NONE || noMatch == Lookup.NoMatch.KEEP) {
                kept.add(row);
            } else if (noMatch == Lookup.NoMatch.OUTPUT) {
                unmatched.add(row);
            } else {
                errors.add(
                        row,
                        ErrorCode.NO_MATCH,
                        matching.firstKeyName(),
                        matching.describe(batch, row) + " has no match in " + place
                                + "; add it there, or say 'noMatch: keep'");
            }
        }
        if (!errors.isEmpty()) {
            output.reject(batch, errors);
        }
        if (noMatch == Lookup.NoMatch.OUTPUT) {
            output.emit(Lookup.UNMATCHED, batch.take(unmatched.build().toArray()));
        }
        return kept.build().toArray();
    }

    private void emit(Batch batch, int[] matches, RowTable table, Output output) {
        table.take(
                matches,
                matching.taken(),
                (from, to, taken) -> output.emit(Keys.widen(Keys.slice(batch, from, to), schema(), taken.vectors())));
    }

    private void failOnSeveral(Batch batch, int[] matches, int[] rivals, RowTable table, RowErrors errors) {
        for (int row = 0; row < matches.length; row++) {
            if (rivals[row] != Candidates.NONE && !errors.has(row)) {
                // The rows of an answer are numbered within it, which would tell the user nothing.
                String which = matching.settings().cache() == Lookup.Cache.FULL
                        ? "rows " + table.locate(matches[row]).row() + " and "
                                + table.locate(rivals[row]).row()
                        : "several rows";
                throw new PumphouseException(
                        ErrorCode.SEVERAL_MATCHES,
                        batch.locate(row, matching.firstKeyName()),
                        matching.describe(batch, row) + " matches " + which + " of " + place
                                + "; remove the repeats there, match on more columns, or say 'several: first'");
            }
        }
    }

    @Override
    public void close() {
        rows.close();
    }
}
