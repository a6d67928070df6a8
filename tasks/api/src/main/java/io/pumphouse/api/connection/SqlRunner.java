package io.pumphouse.api.connection;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Sql;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a user's SQL, in a step's transaction or outside any. */
public interface SqlRunner {
    /**
     * Runs one or more statements, and returns how many rows they changed.
     *
     * @param rows is given the last statement's result, if there is one, and reads it before it returns
     */
    long execute(Sql sql, Variables variables, @Nullable Consumer<RowReader> rows);

    /** Returns what the procedure gave for each variable, in the database's own type. */
    Map<String, Value> call(ProcedureCall call, Variables variables);
}
