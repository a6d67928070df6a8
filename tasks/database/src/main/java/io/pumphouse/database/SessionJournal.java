package io.pumphouse.database;

import io.pumphouse.api.connection.Journal;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Value;
import io.pumphouse.database.journal.LoadRecord;
import io.pumphouse.database.journal.LoadRecords;
import io.pumphouse.database.journal.LoadStart;
import io.pumphouse.database.journal.LoadUndoing;
import io.pumphouse.database.journal.ScopeSpelling;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The journal, as one transaction uses it. A dry run enters nothing, since it may not be able to make the tables. */
final class SessionJournal implements Journal {
    private final String connectionName;
    private final Turns turns;
    private final Function<Table, StoredTable> tables;
    private final LoadRecords records;
    private final boolean dry;

    SessionJournal(String connectionName, Workbench bench, Turns turns, Function<Table, StoredTable> tables) {
        this.connectionName = connectionName;
        this.turns = turns;
        this.tables = tables;
        dry = bench.lease().dry().isPresent();
        records = dry ? new LoadRecords(bench) : turns.call(connection -> LoadRecords.create(bench));
    }

    @Override
    public Entry begin(Author author, Kind kind, Table table, Map<TableColumn, Value> scope, @Nullable Stamp stamp) {
        if (dry) {
            if (kind == Kind.REPLACE) {
                turns.run(connection -> {
                    StoredTable stored = tables.apply(table);
                    new ScopeSpelling(records, stored).check(scope);
                    new TableChanges(records.bench()).delete(stored, scope);
                });
            }
            return rows -> {};
        }
        LoadRecord load = turns.call(connection ->
                new LoadStart(records, tables.apply(table), scope).begin(connectionName, author, kind, stamp));
        return rows -> turns.run(connection -> records.insert(load.wrote(rows)));
    }

    @Override
    public List<Reversal> undo(Set<String> runs, String by) {
        return turns.call(connection -> new LoadUndoing(records, runs, by).undoAll(connectionName));
    }
}
