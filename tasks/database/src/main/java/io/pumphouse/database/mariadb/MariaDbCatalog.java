package io.pumphouse.database.mariadb;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.database.Jdbc;
import io.pumphouse.database.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Queries of MariaDB's and MySQL's catalog. */
final class MariaDbCatalog {
    static final String COLUMNS = """
            select column_name,
              case when column_type = 'tinyint(1)' then 'boolean'
                when data_type = 'decimal' and numeric_precision > 38 then 'wide decimal'
                when column_type like '% unsigned%' and numeric_precision is not null then concat(data_type, ' unsigned')
                else data_type end,
              least(coalesce(numeric_precision, character_maximum_length, 0), 1000000000),
              coalesce(datetime_precision, numeric_scale, 0), is_nullable = 'YES',
              case when generation_expression <> '' then 'COMPUTED'
                when extra like '%auto_increment%' or column_default <> binary 'NULL' then 'DEFAULT' else 'NONE' end,
              coalesce(numeric_scale, -1)
            from information_schema.columns where table_schema = coalesce(?, database()) and table_name = ?
            order by ordinal_position""";

    static final String LISTING = """
            select null, table_name, table_type = 'VIEW' from information_schema.tables
            where table_schema = database() and table_type not in ('SEQUENCE', 'TEMPORARY')""";

    static final String CASCADING = """
            select k.table_schema, k.table_name, k.constraint_name, column_name, referenced_column_name
            from information_schema.key_column_usage k join information_schema.referential_constraints r
              on r.constraint_schema = k.constraint_schema and r.constraint_name = k.constraint_name
            where referenced_table_schema = coalesce(?, database()) and k.referenced_table_name = ?
              and delete_rule in ('CASCADE', 'SET NULL')
              and (k.table_schema, k.table_name) <> (referenced_table_schema, k.referenced_table_name)""";

    private static final String ENGINE_WITHOUT_TRANSACTIONS = """
            select t.engine from information_schema.tables t join information_schema.engines e on e.engine = t.engine
            where table_schema = coalesce(?, database()) and table_name = ? and transactions <> 'YES'""";

    private MariaDbCatalog() {}

    static List<TableName> tables(Connection connection, boolean everySchema) throws SQLException {
        return TableName.list(
                connection, everySchema ? "select table_schema, table_name from information_schema.tables" : LISTING);
    }

    static void requireTransactions(Connection connection, TableName table) throws SQLException {
        String engine = Jdbc.text(connection, ENGINE_WITHOUT_TRANSACTIONS, table.schema(), table.name());
        if (!engine.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    "table " + table + " is kept by " + engine + ", which cannot undo a failed load; change it with"
                            + " ALTER TABLE ... ENGINE=InnoDB");
        }
    }
}
