package io.pumphouse.database;

import static java.util.stream.Collectors.joining;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Makes, widens, empties and drops tables. */
public record TableChanges(Workbench bench) {
    /** Creates the table unless it is there, and describes it. */
    public StoredTable create(Name table, Schema columns, List<String> key) throws SQLException {
        Dialect dialect = bench.dialect();
        TableName name = TableName.parse(table, dialect::newIdentifier);
        // Only for its check of the length, which holds for a quoted name too.
        dialect.newIdentifier(name.name());
        StringJoiner definition = new StringJoiner(", ", "(", ")");
        for (Column column : columns.columns()) {
            definition.add(
                    key.contains(column.name())
                            ? define(column.name(), dialect.keyType(column.type())) + " not null"
                            : define(column.name(), column.type()));
        }
        if (!key.isEmpty()) {
            definition.add(key.stream().map(this::newName).collect(joining(", ", "primary key (", ")")));
        }

        bench.exclude(name);
        Optional<StoredTable> rival = dialect.lockTable(bench.connection(), table);
        if (rival.isPresent()) {
            return rival.get();
        }
        dialect.define(bench.connection(), dialect.creation(dialect.nameOf(name), definition.toString()));
        bench.lease().dry().ifPresent(tally -> tally.defined(name.toString(), "create table"));
        return describe(name);
    }

    StoredTable addColumns(StoredTable table, Schema columns) throws SQLException {
        Dialect dialect = bench.dialect();
        bench.exclude(table.name());
        // A rival may have just added them.
        List<TableColumn> present = describe(table.name()).table().columns();
        for (Column column : columns.columns()) {
            if (present.stream().noneMatch(old -> old.name().equalsIgnoreCase(column.name()))) {
                dialect.define(
                        bench.connection(),
                        "alter table " + table.sql() + " add " + define(column.name(), column.type()));
                bench.lease()
                        .dry()
                        .ifPresent(tally -> tally.defined(table.table().name(), "add column " + column.name()));
            }
        }
        return describe(table.name());
    }

    /** Returns how many rows it deleted. */
    public long delete(StoredTable table, Map<TableColumn, Value> scope) throws SQLException {
        Dialect dialect = bench.dialect();
        bench.exclude(table.name());
        for (ForeignKey key : dialect.cascadingFrom(bench.connection(), table.name())) {
            if (isReferredTo(table, scope, key)) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        null,
                        "replacing table " + table.name() + " would also delete or alter rows of " + key.table()
                                + ", through its foreign key; if that is meant, delete them first with a 'sql' step");
            }
        }
        // Not TRUNCATE, which blocks readers, shows older snapshots an empty table, and in some databases commits.
        try (PreparedStatement delete = within(scope, "delete from " + table.sql(), "")) {
            delete.execute();
            long rows = delete.getUpdateCount();
            bench.lease().dry().ifPresent(tally -> tally.deleted(table.table().name(), rows));
            return rows;
        }
    }

    private boolean isReferredTo(StoredTable table, Map<TableColumn, Value> scope, ForeignKey key) throws SQLException {
        Dialect dialect = bench.dialect();
        StringJoiner refers = new StringJoiner(" and ");
        for (int i = 0; i < key.columns().size(); i++) {
            refers.add("c." + dialect.quote(key.columns().get(i)) + " = t."
                    + dialect.quote(key.referenced().get(i)));
        }
        String query = "select 1 from " + dialect.nameOf(key.table()) + " c join " + table.sql() + " t on " + refers;
        try (PreparedStatement statement = within(scope, query, "t.")) {
            statement.setMaxRows(1);
            try (ResultSet result = statement.executeQuery()) {
                return result.next();
            }
        }
    }

    /** Prepares {@code sql} for the rows of a scope, whose columns it names after {@code prefix}. */
    public PreparedStatement within(Map<TableColumn, Value> scope, String sql, String prefix) throws SQLException {
        StringJoiner where = new StringJoiner(" and ", " where ", "").setEmptyValue("");
        bench.quoted(List.copyOf(scope.keySet())).forEach(column -> where.add(prefix + column + " = ?"));
        PreparedStatement statement = bench.prepare(sql + where, List.of());
        int index = 1;
        for (Value value : scope.values()) {
            bench.dialect().bindAsColumn(statement, index++, value);
        }
        return statement;
    }

    private StoredTable describe(TableName name) throws SQLException {
        Name exact = new Name(name.sql(), Location.named("table " + name));
        return bench.dialect().lockTable(bench.connection(), exact).orElseThrow();
    }

    private String define(String column, DataType type) {
        return newName(column) + " " + bench.dialect().typeName(type);
    }

    private String newName(String column) {
        return bench.dialect().quote(bench.dialect().newIdentifier(column));
    }
}
