package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.TableListing;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What one make of database does in its own way. An instance serves one named connection. */
public interface Dialect {
    /** How a borrowed connection is to be used. */
    enum Access {
        READ,
        WRITE,
        /** With no transaction around it, which statements such as VACUUM need. */
        ALONE
    }

    /** The make, as messages name it. */
    String product();

    SqlScanner.Syntax syntax();

    /** A new connection, ready for use. */
    Connection connect() throws SQLException;

    /** Fails if the database is not there, where connecting would make it. */
    default void requireExisting() {}

    void begin(Connection connection, Access access) throws SQLException;

    /** Rolls back whatever is uncommitted, and undoes {@link #begin}. */
    void end(Connection connection, Access access) throws SQLException;

    /** Fails unless the transaction's work was committed. */
    void commit(Connection connection) throws SQLException;

    /**
     * Runs the transaction's last statement, and commits.
     *
     * @param altered whether a user's statement may have changed the connection's settings
     */
    void commitWith(Connection connection, String sql, List<Value> values, boolean altered) throws SQLException;

    /** Whether an operator's only statement runs with no transaction around it. */
    boolean runsAlone(SqlStatement statement);

    /** Keeps rivals that ask for the same name waiting until the transaction ends. */
    void exclude(Connection connection, String name) throws SQLException;

    ErrorCode classify(SQLException failure);

    /** The database's own account of a failure. */
    String reason(SQLException failure);

    boolean isMissingTable(SQLException failure);

    void bind(PreparedStatement statement, int index, Value value) throws SQLException;

    /** The type that a created column is given. */
    String typeName(DataType type);

    /** The current time, as SQL that suits a {@code timestamptz} column. */
    String now();

    /** What a created table or column is called, if the user wrote its name without quotes. */
    String newIdentifier(String name);

    default String quote(String identifier) {
        return TableName.quote(identifier);
    }

    /** The users' tables and views. */
    List<TableListing> listing(Connection connection) throws SQLException;

    /** Makes a table that only this connection sees. */
    default StoredTable createStaging(Connection connection, String name, String columns) throws SQLException {
        Jdbc.execute(connection, "create temporary table " + name + " " + columns);
        return lockTable(connection, new Name(name, Location.named(name))).orElseThrow();
    }

    /** The tables and views of every schema, or else those that a bare name can mean. */
    List<TableName> tables(Connection connection, boolean everySchema) throws SQLException;

    /** Describes a table, which then cannot change until the transaction ends. */
    Optional<StoredTable> lockTable(Connection connection, Name table) throws SQLException;

    TableWriter writer(Lease lease, StoredTable table, List<Table.TableColumn> columns) throws SQLException;

    /** The columns that a query would give. */
    Schema schemaOf(PreparedStatement query) throws SQLException;

    /** Runs a query. Closing the rows closes the statement. */
    default Rows query(Lease lease, SqlStatement query, Variables variables, Origin origin) throws SQLException {
        PreparedStatement statement = query.prepare(lease.connection(), this, variables);
        return rows(statement, statement.executeQuery(), origin);
    }

    Rows rows(PreparedStatement statement, ResultSet result, Origin origin) throws SQLException;

    /** How often a live worker makes itself heard in an open transaction. */
    default Duration heartbeat() {
        return Duration.ofMinutes(1);
    }

    /** Ends the transactions of frozen workers that are in this one's way, where the server would not. */
    default void endAbandoned() throws SQLException {}

    /** Stops the statement that is running on the connection. Called from another thread. */
    void cancel(Connection connection) throws SQLException;

    /** The other tables whose rows a foreign key changes when rows of this one are deleted. */
    List<TableName> cascadingFrom(Connection connection, TableName table) throws SQLException;
}
