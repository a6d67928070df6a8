package io.pumphouse.database;

import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** The table {@code pumphouse_receipts} in one of its layouts, each of which is a stored format. */
public interface ReceiptTable {
    String NAME = "pumphouse_receipts";

    /** One step's receipt on one connection. */
    record Slot(ReceiptKey key, String connection) {}

    String definition();

    /** Makes the table, in a transaction that is used for nothing else. */
    void create(Lease lease) throws SQLException;

    /**
     * Takes the slot as the first act of a transaction, having waited for any rival that holds it.
     *
     * @return the receipt that stands there instead, if one does
     */
    Optional<Receipt> claim(Connection connection, Slot slot) throws SQLException;

    /** Stores the receipt and commits. See {@link Dialect#commitWith} for {@code altered}. */
    void commit(Connection connection, Slot slot, Receipt receipt, boolean altered) throws SQLException;

    void forget(Connection connection, String runKey, String connectionName) throws SQLException;
}
