package io.pumphouse.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest extends DatabaseContract {
    @TempDir
    Path folder;

    @Override
    DataType created(DataType type) {
        return type;
    }

    @Override
    TestDatabase newDatabase() {
        return TestDatabase.sqlite(folder.resolve("test.db"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(30,4) | 0.1000 | 12345678901234567.8901
            string        | 7      | 007
            """)
    void refusesWhatSqliteWouldAlter(String type, String good, String bad) {
        server.execute("create table t (a " + type + ")");
        load("t", new String[] {good});
        assertThat(query("select a from t")).containsExactly(List.of(good));
        fails(ErrorCode.ROW_REFUSED, "would alter '" + bad, () -> load("t", new String[] {bad}));
    }

    @ParameterizedTest
    @CsvSource({"int, abc", "int, ''", "int, 1.5", "real, abc", "date, 45000", "varchar(2), abc", "boolean, 2"})
    void refusesAStoredValueThatDoesNotFitItsType(String type, String value) {
        server.execute("create table t (a " + type + "); insert into t values ('" + value + "')");
        fails(ErrorCode.BAD_VALUE, "row 1, column 'a'", () -> query("select a from t"));
    }

    @Test
    void readsExpressionsAsCellsOfTheirOwnKind() {
        server.execute("create table t (id integer primary key, a); insert into t (a) values (1), ('01'), (2.5)");
        try (RowReader reader = database.query(sql("select coalesce(a, 0) from t"), NONE)) {
            CellVector cells = (CellVector) reader.next(row -> {}).vector(0);
            assertThat(IntStream.range(0, 3).mapToObj(row -> cells.kind(row) + " " + cells.text(row)))
                    .containsExactly("NUMBER 1", "TEXT 01", "NUMBER 2.5");
        }
        commit(session -> assertThat(session.table(name("t")).columns())
                .extracting(Table.TableColumn::fill)
                .containsExactly(Table.Fill.DEFAULT, Table.Fill.NONE));
    }

    @Test
    void runsEveryStatementAroundATrigger() {
        commit(session -> session.execute(sql("""
                create table t (a int); create table log (a int);
                create trigger note after insert on t begin
                  insert into log values (case when new.a = 1 then 2 end); insert into log values (3);
                end;
                insert into t values (1)"""), NONE));
        assertThat(server.column("select a from log")).containsExactly("2", "3");
    }

    @Test
    void readingAWrongPathNamesItAndMakesNoFile() {
        fails(
                ErrorCode.LOGIN_REFUSED,
                "test.db",
                () -> database.executeDirectly(sql("select * from t"), NONE, rows -> {}));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void isUnavailableWhileAnotherProgramWrites() {
        try (JdbcDatabase impatient = open(new ConnectionSettings(server.url() + "?busy_timeout=10", null, null, 1))) {
            commit(session -> fails(ErrorCode.UNAVAILABLE, "locked", () -> impatient.begin(key("run", 1))));
        }
    }

    @Test
    void runsVacuumOutsideATransaction() {
        server.execute("create table t (a int)");

        assertThat(database.executeDirectly(sql("vacuum"), NONE, rows -> {})).isZero();
    }

    @Test
    void aTriggerThatEndsTheTransactionFailsTheLoadWithItsReason() {
        server.execute("create table t (a int); create trigger no before insert on t when new.a = 40"
                + " begin select raise(rollback, 'not forty'); end");

        fails(
                ErrorCode.ROW_REFUSED,
                "row 42: table t refused the row: not forty",
                () -> loadIsolating("t", 0, 0, numbers(99)));
        assertThat(server.rows("select a from t")).isEmpty();
    }
}
