package io.pumphouse.database.load;

import io.pumphouse.api.Location;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Origin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each of a series of rows came from. Rows that follow one another in their source share one entry. */
final class RowPlaces {
    private record Run(int first, Origin origin, long firstRow) {}

    private final List<Run> runs = new ArrayList<>();
    private int count;

    int count() {
        return count;
    }

    void add(Batch batch) {
        long expected = -1;
        for (int row = 0; row < batch.size(); row++) {
            long number = batch.rowNumber(row);
            if (row == 0 || number != expected) {
                runs.add(new Run(count + row, batch.origin(), number));
            }
            expected = number + 1;
        }
        count += batch.size();
    }

    void clear() {
        runs.clear();
        count = 0;
    }

    /** The refused row, or all the rows if the database does not say which. */
    Location of(Refusal refusal) {
        if (refusal.row() != Refusal.UNKNOWN_ROW || count == 1) {
            return at(Math.max(0, refusal.row()), refusal.column());
        }
        return Location.named(at(0, null) + " to row " + at(count - 1, null).row());
    }

    private Location.InData at(int position, @Nullable String column) {
        int index = runs.size() - 1;
        while (index > 0 && runs.get(index).first() > position) {
            index--;
        }
        Run run = runs.get(index);
        return run.origin().at(run.firstRow() + position - run.first(), column);
    }
}
