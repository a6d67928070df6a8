package io.pumphouse.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuckDbTest extends DatabaseContract {
    @TempDir
    Path folder;

    @Override
    TestDatabase newDatabase() {
        return TestDatabase.duckDb(folder.resolve("test.duckdb"));
    }

    @Override
    DataType created(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL ? super.created(type) : DataType.of(type.kind());
    }

    @Override
    String onDelete() {
        return "";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            utinyint      | 255                  | 256
            ubigint       | 18446744073709551615 | -1
            float         | 0.1                  | 0.123456789
            enum('Glad')  | Glad                 | sad
            int[]         | [1, 2]               | [x]
            json          | {"a": 1}             | {a
            """)
    void loadsOrRefusesItsOwnTypes(String type, String good, String bad) {
        server.execute("create table t (a " + type + ")");

        assertThat(loadIsolating("t", 0, 0, new String[] {good}, new String[] {bad}))
                .containsExactly(1);
        assertThat(query("select a from t")).containsExactly(List.of(good));
    }

    @Test
    void refusesToReadWhatNoTypeHolds() {
        server.execute("create table t (a int)");

        fails(ErrorCode.OUT_OF_RANGE, "column 'a'", () -> query("select 'infinity'::date a"));
        fails(ErrorCode.OUT_OF_RANGE, "column 'a'", () -> query("select 'infinity'::timestamp a"));
        fails(
                ErrorCode.PRECISION_LOSS,
                "column 'a'",
                () -> query("select '2024-01-01 00:00:00.000000001'::timestamp_ns a"));
    }

    @Test
    void aQueryThatFailsLateDoesNotEndAsIfComplete() {
        server.execute("create table t (a int)");

        assertThatThrownBy(() ->
                        query("select case when i < 300000 then i else error('late') end from range(300001) r(i)"))
                .isInstanceOf(PumphouseException.class);
    }
}
