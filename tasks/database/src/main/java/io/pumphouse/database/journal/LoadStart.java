package io.pumphouse.database.journal;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Journal;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.delivery.Arrival;
import io.pumphouse.api.rows.Value;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.TableChanges;
import io.pumphouse.database.Workbench;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lets a load go ahead unless it has been overtaken, and clears the way for one that replaces. */
public record LoadStart(LoadRecords records, StoredTable table, Map<TableColumn, Value> scope) {
    public LoadRecord begin(String connection, Journal.Author author, Journal.Kind kind, Journal.@Nullable Stamp stamp)
            throws SQLException {
        Workbench bench = records.bench();
        String identity = records.identify(table);
        long began = Arrival.nanos(Instant.now());
        long turn = 0;
        if (kind == Journal.Kind.REPLACE || author.mends() != null) {
            bench.exclude(table.name());
            if (author.mends() != null) {
                refuseIfReplacedSince(author.mends(), identity, kind);
            } else {
                refuseIfOvertaken(author, identity);
                new ScopeSpelling(records, table).check(scope);
            }
        }
        if (kind == Journal.Kind.REPLACE || kind == Journal.Kind.MEND) {
            turn = Math.max(began, Math.max(records.lastTurn(identity), Arrival.nanos(author.arrived())) + 1);
        }
        KeptRows keeper = KeptRows.of(bench, table, identity);
        long kept = scope.isEmpty() || records.sql().count(table, scope) == 0 ? 0 : keeper.keep(scope, turn);
        if (kind == Journal.Kind.REPLACE && new TableChanges(bench).delete(table, scope) > kept && !scope.isEmpty()) {
            throw new SQLException(
                    "rows were added to table " + table.name() + " just as they were being replaced", "40001");
        }
        return new LoadRecord(
                UUID.randomUUID().toString(),
                identity,
                turn,
                began,
                connection,
                author,
                kind,
                Scopes.spell(scope),
                stamp,
                kept == 0 ? null : keeper.name(),
                kept,
                0,
                false);
    }

    private void refuseIfOvertaken(Journal.Author author, String identity) throws SQLException {
        Scopes scopes = new Scopes(records.bench(), table);
        for (LoadRecord other : records.after(identity, Arrival.nanos(author.arrived()))) {
            if (other.author().arrived().isAfter(author.arrived()) && scopes.overlap(scope, other.scope())) {
                throw new PumphouseException(
                        ErrorCode.OVERTAKEN,
                        null,
                        "run " + other.run() + ", whose input arrived later, has already loaded "
                                + scopes.describe(other.scope())
                                + ", so they were left as they are; if this older input is the right one, use 'pumphouse retry "
                                + author.run() + " --force'");
            }
        }
    }

    private void refuseIfReplacedSince(String first, String identity, Journal.Kind kind) throws SQLException {
        Scopes scopes = new Scopes(records.bench(), table);
        if (records.isUndone(first)) {
            throw refusal("the load that this report is on, run " + first + ", has been undone");
        }
        if (kind != Journal.Kind.MEND) {
            return;
        }
        long since = records.of(List.of(first)).stream()
                .mapToLong(LoadRecord::turn)
                .max()
                .orElse(0);
        for (LoadRecord other : records.after(identity, since)) {
            if (other.kind() == Journal.Kind.REPLACE && scopes.overlap(scope, other.scope())) {
                throw refusal("run " + other.run() + " has since replaced " + scopes.describe(other.scope()));
            }
        }
    }

    private static PumphouseException refusal(String problem) {
        return new PumphouseException(
                ErrorCode.REPORT_REFUSED, null, problem + "; send the whole file, or the latest load's report");
    }
}
