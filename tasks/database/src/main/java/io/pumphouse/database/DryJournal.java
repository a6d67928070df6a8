package io.pumphouse.database;

import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Journal;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dry run is the latest arrival and is never undone, so it needs none of the journal's tables. */
record DryJournal(DatabaseSession session) implements Journal {
    @Override
    public Entry begin(
            Author author, Kind kind, Table table, Map<Table.TableColumn, Value> scope, @Nullable Stamp stamp) {
        if (kind == Kind.REPLACE) {
            session.delete(table, scope);
        }
        return rows -> {};
    }

    @Override
    public List<Reversal> undo(Set<String> runs, String by) {
        throw new IllegalStateException("an undo is not a package's step");
    }
}
