package io.pumphouse.database;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Receipts in SQL that any database knows. The key is two hashes, since keys are short in most databases and ignore
 * case in some. A row whose {@code succeeded} is null is a claim that someone's SQL committed, and holds up nobody.
 */
public final class PortableReceipts implements ReceiptTable {
    private static final int HASH_LENGTH = 64;
    private static final String WHERE = " where run_hash = ? and step_hash = ?";
    private static final String INSERT = "insert into " + NAME
            + " (attempt, succeeded, outcome, recorded_at, run_hash, step_hash, run_key, step)"
            + " values (?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String UPDATE =
            "update " + NAME + " set attempt = ?, succeeded = ?, outcome = ?, recorded_at = ?" + WHERE;
    private static final String RECLAIM = UPDATE + " and (succeeded is null or (succeeded = 0 and attempt < ?))";
    private static final int HASHES_FROM = 4;
    private static final int HASHES_TO = 6;

    private final Dialect dialect;

    public PortableReceipts(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public String definition() {
        String hash = dialect.typeName(DataType.string(HASH_LENGTH));
        String text = dialect.typeName(DataType.STRING);
        return dialect.creation(
                NAME,
                "(run_hash " + hash + " not null, step_hash " + hash + " not null, run_key " + text + ", step " + text
                        + ", attempt integer not null, succeeded integer, outcome " + text + ", recorded_at "
                        + dialect.typeName(DataType.TIMESTAMP) + ", primary key (run_hash, step_hash))");
    }

    @Override
    public void create(Lease lease) throws SQLException {
        Jdbc.execute(lease.connection(), definition());
    }

    @Override
    public Optional<Receipt> claim(Connection connection, Slot slot) throws SQLException {
        List<Value> row = row(slot, null);
        List<Value> reclaim = new ArrayList<>(row.subList(0, HASHES_TO));
        reclaim.add(row.get(0));
        try {
            Jdbc.execute(connection, dialect, INSERT, row);
            return Optional.empty();
        } catch (SQLException taken) {
            if (dialect.classify(taken) != ErrorCode.ROW_REFUSED) {
                throw taken;
            }
            dialect.restart(connection);
            if (Jdbc.execute(connection, dialect, RECLAIM, reclaim) == 1) {
                return Optional.empty();
            }
            return Optional.of(read(connection, row).orElseThrow(() -> taken));
        }
    }

    private Optional<Receipt> read(Connection connection, List<Value> row) throws SQLException {
        String query = "select succeeded, outcome from " + NAME + WHERE;
        try (PreparedStatement select = Jdbc.prepare(connection, dialect, query, row.subList(HASHES_FROM, HASHES_TO));
                ResultSet found = select.executeQuery()) {
            return found.next()
                    ? Optional.of(new Receipt(found.getInt(1) == 1, requireNonNullElse(found.getString(2), "")))
                    : Optional.empty();
        }
    }

    @Override
    public void commit(Connection connection, Slot slot, Receipt receipt, boolean altered) throws SQLException {
        List<Value> row = row(slot, receipt);
        // If the claim is gone, the database has rolled back the work with it. If it is settled, a rival has done that.
        if (Jdbc.execute(connection, dialect, UPDATE + " and succeeded is null", row.subList(0, HASHES_TO)) != 1) {
            throw new SQLException("the step's claim on its receipt was lost before it could commit", "40000");
        }
        dialect.commit(connection);
    }

    @Override
    public void forget(Connection connection, String runKey, String connectionName) throws SQLException {
        String delete = "delete from " + NAME + " where run_hash = ?";
        Jdbc.execute(connection, dialect, delete, List.of(hash(runKey, connectionName)));
    }

    /** Keeps rivals that ask for the same name waiting until the transaction ends, on a key that is never committed. */
    public void exclude(Connection connection, String name) throws SQLException {
        Slot slot = new Slot(new ReceiptKey(name, "lock", "", 0), "");
        Jdbc.execute(connection, dialect, INSERT, row(slot, null));
        forget(connection, name, "");
    }

    private static List<Value> row(Slot slot, @Nullable Receipt receipt) {
        ReceiptKey key = slot.key();
        return List.of(
                new Value(DataType.INT, key.attempt()),
                new Value(DataType.INT, receipt == null ? null : Boolean.compare(receipt.succeeded(), false)),
                Value.of(receipt == null ? null : receipt.outcome()),
                new Value(DataType.TIMESTAMP, LocalDateTime.now(ZoneOffset.UTC).withNano(0)),
                hash(key.run(), slot.connection()),
                hash(key.step(), key.position()),
                Value.of(key.run()),
                Value.of(key.step()));
    }

    private static Value hash(String first, String second) {
        return Value.of(Sha256.of(first.length() + " " + first + second));
    }
}
