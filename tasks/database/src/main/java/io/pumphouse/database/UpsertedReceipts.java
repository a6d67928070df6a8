package io.pumphouse.database;

import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Receipts for a database that has ON CONFLICT, where a claim is one statement. */
public final class UpsertedReceipts implements ReceiptTable {
    private static final String KEY = "run_key, step, loop_position, connection_name";
    private static final String SELECT = "select succeeded, outcome from " + NAME
            + " where run_key = ? and step = ? and loop_position = ? and connection_name = ?";

    private final Dialect dialect;
    private final String store;
    private final String claim;

    /** {@code now} is the current time, as SQL that suits a {@code timestamptz} column. */
    public UpsertedReceipts(Dialect dialect, String now) {
        this.dialect = dialect;
        // An upsert even at commit, so that work never commits bare because its own SQL deleted the claim.
        store = "insert into " + NAME + " as r (" + KEY + ", attempt, succeeded, outcome, recorded_at)"
                + " values (?, ?, ?, ?, ?, ?, ?, " + now + ") on conflict (" + KEY + ") do update"
                + " set attempt = excluded.attempt, succeeded = excluded.succeeded, outcome = excluded.outcome,"
                + " recorded_at = excluded.recorded_at";
        claim = store + " where not r.succeeded and r.attempt < excluded.attempt";
    }

    @Override
    public String definition() {
        return "create table if not exists " + NAME + " (run_key text not null, step text not null,"
                + " loop_position text not null, connection_name text not null, attempt int not null,"
                + " succeeded boolean not null, outcome text not null, recorded_at timestamptz not null,"
                + " primary key (" + KEY + "))";
    }

    @Override
    public void create(Lease lease) throws SQLException {
        dialect.exclude(lease, NAME);
        Jdbc.execute(lease.connection(), definition());
    }

    @Override
    public Optional<Receipt> claim(Connection connection, Slot slot) throws SQLException {
        List<Value> values = row(slot, new Receipt(false, ""));
        if (Jdbc.execute(connection, dialect, claim, values) == 1) {
            return Optional.empty();
        }
        try (PreparedStatement select = Jdbc.prepare(connection, dialect, SELECT, values.subList(0, 4));
                ResultSet found = select.executeQuery()) {
            // The claim has locked the row, so it is still there.
            found.next();
            return Optional.of(new Receipt(found.getBoolean(1), found.getString(2)));
        }
    }

    @Override
    public void commit(Connection connection, Slot slot, Receipt receipt, boolean altered) throws SQLException {
        dialect.commitWith(connection, store, row(slot, receipt), altered);
    }

    @Override
    public void forget(Connection connection, String runKey, String connectionName) throws SQLException {
        String delete = "delete from " + NAME + " where run_key = ? and connection_name = ?";
        Jdbc.execute(connection, dialect, delete, List.of(Value.of(runKey), Value.of(connectionName)));
    }

    private static List<Value> row(Slot slot, Receipt receipt) {
        return List.of(
                Value.of(slot.key().run()),
                Value.of(slot.key().step()),
                Value.of(slot.key().position()),
                Value.of(slot.connection()),
                new Value(DataType.INT, slot.key().attempt()),
                new Value(DataType.BOOLEAN, receipt.succeeded()),
                Value.of(receipt.outcome()));
    }
}
