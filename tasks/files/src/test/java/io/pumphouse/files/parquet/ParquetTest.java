package io.pumphouse.files.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.files.Contents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
    @TempDir
    Path folder;

    private Contents read(String values) throws IOException, SQLException {
        Path file = Files.createDirectories(folder.resolve("year=2024")).resolve("a.parquet");
        try (Connection connection = DuckDb.open(null);
                Statement statement = connection.createStatement()) {
            statement.execute("copy (select " + values + ") to '" + file + "'");
        }
        return Contents.read(file);
    }

    @Test
    void readsTheTypesThatItDoesNotWrite() throws IOException, SQLException {
        Contents read = read("""
                255::utinyint, 18446744073709551615::ubigint, 1.1::float, [1, null], {'a': 'x'}, interval 3 day,
                '2024-01-31 09:30:00.123456'::timestamp_ns, '2024-01-31 09:30:00.123456789'::timestamp_ns,
                '2024-01-31 09:30:00.123'::timestamp_ms, [1.5::decimal(3,1)], '{"a":1}'::json,
                '2024-01-31 09:30:00.123456+01'::timestamptz_ns, '09:30:00.123456789'::time_ns,
                '09:30:00.123456'::time_ns""");

        assertThat(read.rows())
                .containsExactly(List.of(
                        "255",
                        "18446744073709551615",
                        "1.1",
                        "[1,null]",
                        "{\"a\":\"x\"}",
                        "3 days",
                        "2024-01-31T09:30:00.123456",
                        "2024-01-31 09:30:00.123456789",
                        "2024-01-31T09:30:00.123",
                        "[1.5]",
                        "{\"a\":1}",
                        "2024-01-31T08:30:00.123456Z",
                        "09:30:00.123456789",
                        "09:30:00.123456"));
    }

    @Test
    void rejectsInfinityAndReadsAFileWithNoRows() throws IOException, SQLException {
        assertThat(read("'infinity'::timestamp as t").problems())
                .singleElement()
                .asString()
                .contains("column 't'");
        assertThat(read("1 as a where false").table()).isEqualTo("[a]");
    }
}
