package io.pumphouse.console.design;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.console.HttpProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A query's columns and first rows, read on a connection that can change nothing. */
public record QueryPreview(List<Typed> columns, List<List<@Nullable String>> rows, boolean more) {
    private static final int MOST_ROWS = 100;
    private static final int LONGEST_CELL = 500;
    private static final int MOST_SECONDS = 20;

    static QueryPreview of(Database database, ConnectionsArea.Question question) {
        Sql sql = new Sql(question.sql(), Location.IN_MESSAGE);
        Variables values = name -> Value.of(question.values().get(name));
        return inTime(() -> {
            Schema columns = database.describe(sql, values)
                    .orElseThrow(() ->
                            HttpProblem.badMessage("only a query can be tried here; start it with SELECT or WITH"));
            return question.preview()
                    ? read(database, sql, values)
                    : new QueryPreview(Typed.of(columns), List.of(), false);
        });
    }

    private static QueryPreview read(Database database, Sql sql, Variables values) {
        try (RowReader reader = database.query(sql, values)) {
            reader.fetchSize(MOST_ROWS + 1);
            List<List<@Nullable String>> rows = new ArrayList<>();
            for (Batch batch = next(reader); batch != null; batch = next(reader)) {
                for (int row = 0; row < batch.size(); row++) {
                    if (rows.size() == MOST_ROWS) {
                        return new QueryPreview(Typed.of(reader.schema()), rows, true);
                    }
                    rows.add(shortened(batch.texts(row)));
                }
            }
            return new QueryPreview(Typed.of(reader.schema()), rows, false);
        }
    }

    private static @Nullable Batch next(RowReader reader) {
        return reader.next(rejected -> {
            throw rejected.problems().get(0).toException();
        });
    }

    private static List<@Nullable String> shortened(List<@Nullable String> cells) {
        List<@Nullable String> shown = new ArrayList<>();
        for (String cell : cells) {
            shown.add(cell == null || cell.length() <= LONGEST_CELL ? cell : cell.substring(0, LONGEST_CELL) + "…");
        }
        return shown;
    }

    /** Interrupting the thread makes the pool cancel its statement. */
    private static QueryPreview inTime(Callable<QueryPreview> work) {
        FutureTask<QueryPreview> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "query-preview");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(MOST_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "the query was stopped after " + MOST_SECONDS + " seconds; narrow it",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw PumphouseException.of(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof HttpProblem refusal
                    ? refusal
                    : PumphouseException.of(requireNonNull(e.getCause()));
        } finally {
            task.cancel(true);
        }
    }
}
