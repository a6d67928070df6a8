package io.pumphouse.database.postgres;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.Location;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;

/** Where each line of a COPY came from. Rows that follow one another in their source share one entry. */
final class CopyLines {
    private record Run(int firstLine, Origin origin, long firstRow) {}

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
                runs.add(new Run(count + row + 1, batch.origin(), number));
            }
            expected = number + 1;
        }
        count += batch.size();
    }

    void clear() {
        runs.clear();
        count = 0;
    }

    /** The row that an error is about, or all the rows if the server does not say, as with a foreign key. */
    Location locate(ServerErrorMessage error, String table, List<Table.TableColumn> columns) {
        // "COPY t, line 3, column c", whose words are in the server's language.
        Matcher context = Pattern.compile(
                        "COPY [^\\n]{0,9}?" + Pattern.quote(table) + "[,、] ?\\D{0,12}(\\d+)(?:, \\S+ (.*))?")
                .matcher(requireNonNullElse(error.getWhere(), ""));
        if (!context.find()) {
            return all();
        }
        String column = error.getColumn();
        String rest = requireNonNullElse(context.group(2), "");
        for (Table.TableColumn candidate : columns) {
            if (rest.equals(candidate.name()) || rest.startsWith(candidate.name() + ":")) {
                column = candidate.name();
            }
        }
        return at(Integer.parseInt(context.group(1)), column);
    }

    Location all() {
        return count == 1
                ? at(1, null)
                : Location.named(at(1, null) + " to row " + at(count, null).row());
    }

    private Location.InData at(int line, @Nullable String column) {
        int index = runs.size() - 1;
        while (index > 0 && runs.get(index).firstLine() > line) {
            index--;
        }
        Run run = runs.get(index);
        return run.origin().at(run.firstRow() + line - run.firstLine(), column);
    }
}
