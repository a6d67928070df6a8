package io.pumphouse.api.connection;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** The work that a step can do in its transaction. Threads may share it: they take turns. */
public interface DatabaseSession {
    /** Runs one or more statements, and returns how many rows they changed. */
    default long execute(Sql sql, Variables variables) {
        return sql().execute(sql, variables, null);
    }

    SqlRunner sql();

    /**
     * Runs the statements in order. One that the database refuses is undone and noted in {@code refusals}, and the rest go on.
     * Returns the rows whose UPDATE found nothing to change.
     */
    BitSet executeEach(List<RowStatement> statements, RowErrors refusals);

    /** The table, if there is one. Its columns stay as described until the transaction ends. */
    Optional<Table> findTable(Name table);

    /** As {@link #findTable}, but fails with the nearest name if there is none. */
    Table table(Name table);

    /** Creates the table, unless a rival has just done so. No column may be of type {@code cell}. */
    Table createTable(Name table, Schema columns);

    /**
     * Creates an empty table that only this transaction sees, and that is gone after it. Its columns have exactly these
     * names, and take nulls. None may be of type {@code cell}.
     */
    Table createStaging(Schema columns);

    /** Drops a table that this session has found or created. */
    void dropTable(Table table);

    /** How SQL names a table that this session has found or created. */
    String sqlName(Table table);

    /** Deletes every row, and keeps other replacing loads of the table waiting until the transaction ends. */
    void deleteAll(Table table);

    /**
     * Adds rows by the database's fastest means. Batches hold exactly these columns of the table, with their types. A
     * row that the database refuses fails the step, and the message names the row's origin.
     */
    RowWriter append(Table table, List<Table.TableColumn> columns);
}
