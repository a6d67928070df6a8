package io.pumphouse.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.Database.DatabaseTransaction;
import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestMariaDb;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbTest extends DatabaseContract {
    @Override
    TestDatabase newDatabase() {
        return TestMariaDb.newDatabase();
    }

    @Override
    int earliestYearWithZone() {
        return 1971;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tinyint                        | -128                 | 128
            int unsigned                   | 4294967295           | -1
            bigint unsigned                | 18446744073709551615 | -1
            float                          | 0.1                  | 0.123456789
            double(5,2)                    | 1.25                 | 1.255
            decimal(50,1)                  | 1.5                  | 1.55
            year                           | 2024                 | 24
            enum('glad')                   | glad                 | sad
            varchar(3) character set latin1 | é                   | ő
            json                           | {"a": 1}             | {a
            timestamp null                 | 2024-03-31T02:30:00Z | 2200-01-01T00:00:00Z
            """)
    void loadsOrRefusesItsOwnTypes(String type, String good, String bad) {
        server.execute("create table t (a " + type + ")");

        assertThat(loadIsolating("t", 0, 0, new String[] {good}, new String[] {bad}))
                .containsExactly(1);
        assertThat(query("select a from t")).containsExactly(List.of(good));
    }

    @ParameterizedTest
    @CsvSource({
        "date, 0000-00-00",
        "datetime, 0000-00-00",
        "date, 2024-00-10",
        "time, 25:00:00",
        "time, -01:00:00",
        "boolean, 2"
    })
    void refusesToReadWhatNoTypeHolds(String type, String value) {
        server.execute("create table t (a " + type + "); insert into t values ('" + value + "')");

        fails(ErrorCode.OUT_OF_RANGE, "row 1, column 'a'", () -> query("select a from t"));
    }

    @Test
    void loadsTheSameWithOrWithoutLocalFilesAndUnderMySqlsScheme() {
        server.execute("create table t (id int auto_increment primary key, a text, b bit(1), c bit(16))");
        String[] first = {"0", "\\N\0\r", "true", "01ff"};
        String[] second = {"1", "\\", "false", null};
        load("t", first);
        database.close();
        String url = server.url().replace("mariadb", "mysql") + "&allowLocalInfile=false";
        database = open(new TestDatabase(url, server.user(), server.password()).settings());

        assertThat(loadIsolating("t", 0, 0, first, second)).containsExactly(0);
        assertThat(query("select * from t")).containsExactly(Arrays.asList(first), Arrays.asList(second));
    }

    @Test
    void refusesATableThatCannotRollBack() {
        server.execute("create table t (a int) engine=MyISAM");

        fails(ErrorCode.BAD_SETTING, "ENGINE=InnoDB", () -> load("t", numbers(1)));
    }

    @Test
    void aClaimThatAProcedureCommittedHoldsUpNobody() {
        server.execute("create procedure p() commit");
        try (DatabaseTransaction crashed = database.begin(key("run", 1))) {
            crashed.session().execute(sql("call p()"), NONE);
        }

        try (DatabaseTransaction resumed = database.begin(key("run", 1))) {
            assertThat(resumed.earlier()).isEmpty();
        }
    }

    @Test
    void tellsABadLoginFromAnOutageWithoutShowingThePassword() {
        Map<String, ErrorCode> codesByUrl = Map.of(
                server.url() + "&password=wrong-secret",
                ErrorCode.LOGIN_REFUSED,
                server.url().replace("?", "_missing?"),
                ErrorCode.LOGIN_REFUSED,
                server.url().replace("disable", "trust"),
                ErrorCode.LOGIN_REFUSED);
        codesByUrl.forEach((url, code) -> {
            try (JdbcDatabase wrong = open(new TestDatabase(url, server.user(), server.password()).settings())) {
                fails(code, "connection 'warehouse'", () -> wrong.begin(key("run", 1)));
            }
        });
        fails(
                ErrorCode.UNAVAILABLE,
                "warehouse",
                () -> commit(session -> session.execute(sql("kill connection_id()"), NONE)));
    }
}
