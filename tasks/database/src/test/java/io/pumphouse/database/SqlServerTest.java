package io.pumphouse.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestSqlServer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlServerTest extends DatabaseContract {
    @Override
    TestDatabase newDatabase() {
        return TestSqlServer.newDatabase();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tinyint       | 255                     | 256
            real          | 0.1                     | 0.123456789
            datetime      | 2024-03-31T02:30:00.007 | 2024-03-31T02:30:00.001
            smalldatetime | 2024-03-31T02:30:00     | 2024-03-31T02:30:01
            varchar(3)    | é                       | ő
            """)
    void loadsOrRefusesItsOwnTypes(String type, String good, String bad) {
        server.execute("create table t (a " + type + ")");

        assertThat(loadIsolating("t", 0, 0, new String[] {good}, new String[] {bad}))
                .containsExactly(1);
        assertThat(query("select a from t")).containsExactly(List.of(good));
    }
}
