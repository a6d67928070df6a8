package io.pumphouse.files.parquet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** A private DuckDB that downloads nothing. */
final class DuckDb {
    private DuckDb() {}

    /** Kept in the file {@code store} or, given null, in memory. */
    static DuckDBConnection open(@Nullable Path store) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        settings.setProperty("threads", "1");
        settings.setProperty("memory_limit", "1GB");
        if (store == null) {
            settings.setProperty("temp_directory", "");
        }
        try {
            return (DuckDBConnection)
                    new DuckDBDriver().connect("jdbc:duckdb:" + (store == null ? "" : store), settings);
        } catch (LinkageError e) {
            throw new PumphouseException(
                    ErrorCode.IO_FAILED,
                    null,
                    "DuckDB, which handles Parquet, cannot start here (" + e
                            + "); check that programs may run from the temporary folder",
                    e);
        }
    }

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A pattern that fits this file alone. */
    static String patternOf(Path file) {
        return file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
    }

    /** DuckDB's words, less its quotation of the statement. */
    static String reason(SQLException failure, LocalFile file) {
        return String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replace(file.path().toAbsolutePath().toString(), file.name());
    }
}
