package io.pumphouse.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestDatabaseTest {
    private static final String SETUP = "create table t (a int, b text); insert into t values (1, null)";

    @Test
    void postgresKeepsItsDataAndPortAcrossARestart() {
        try (TestPostgres server = TestPostgres.startPrivate()) {
            TestDatabase database = server.newDatabase();
            database.execute(SETUP);
            server.stop();
            assertThatThrownBy(() -> database.rows("select 1")).hasCauseInstanceOf(SQLException.class);
            server.start();
            assertThat(database.rows("select * from t")).containsExactly(Arrays.asList("1", null));
        }
    }

    @Test
    void sqliteRunsEveryStatement(@TempDir Path folder) {
        TestDatabase database = TestDatabase.sqlite(folder.resolve("test.db"));
        database.execute(SETUP);
        assertThat(database.column("select a from t")).containsExactly("1");
    }
}
