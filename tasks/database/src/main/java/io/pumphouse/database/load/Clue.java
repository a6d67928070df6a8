package io.pumphouse.database.load;

import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import java.util.List;
import java.util.Set;

/**
 * The values that a database quotes from a refused row that it does not name. It may spell them in its own way, so they
 * only say which row to try first.
 *
 * @param columns those that hold the values; empty if any may
 */
public record Clue(Set<String> columns, Set<String> values) {
    /** The place of the first row that has most of the values, or -1 if none has any. */
    int likeliest(List<Batch> batches, List<TableColumn> loaded) {
        int best = -1;
        int mostFound = 0;
        int place = 0;
        for (Batch batch : batches) {
            for (int row = 0; row < batch.size(); row++, place++) {
                int found = found(batch, row, loaded);
                if (found > mostFound) {
                    best = place;
                    mostFound = found;
                }
            }
        }
        return best;
    }

    private int found(Batch batch, int row, List<TableColumn> loaded) {
        int found = 0;
        for (int column = 0; column < loaded.size(); column++) {
            if (columns.isEmpty() || columns.contains(loaded.get(column).name())) {
                String text = batch.vector(column).text(row);
                found += values.contains(text == null ? "null" : text) ? 1 : 0;
            }
        }
        return found;
    }
}
