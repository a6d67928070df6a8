package io.pumphouse.app.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementTest {
    private static final String LOADED = "select id from copied order by id";

    @TempDir
    Path folder;

    private static String flow(String step, String read, String write) {
        return "steps:\n  - { " + step + ", flow: [read: { connection: warehouse, " + read
                + " }, write: { connection: warehouse, " + write + " }] }\n";
    }

    private static String copy(String incremental) {
        return flow(
                "name: load", "table: source, incremental: " + incremental, "table: copied, create: true, stamp: true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb", "duckdb"})
    void loadsTiesAndLateRowsOnceAndAnUndoMovesItBack(String database) {
        Books books = Books.on(database, folder);
        books.sql(
                "create table source (id int, changed " + (database.equals("mariadb") ? "datetime" : "timestamp") + ")",
                "insert into source values (0, '2024-01-01 09:00:00'), (1, '2024-01-01 09:58:00'), (2, '2024-01-01 10:00:00')");
        String pack = copy("{ column: changed, initial: '2024-01-01T09:00:00', overlap: 10m, key: id }");
        String first = books.run(pack);
        books.sql(
                "insert into source values (3, '2024-01-01 10:00:00'), (4, '2024-01-01 09:55:00'), (5, '2024-01-01 11:00:00')");
        String second = books.run(pack);
        books.run(pack);
        assertThat(books.lines(LOADED)).containsExactly("1", "2", "3", "4", "5");
        assertThat(watermark(books)).isEqualTo("2024-01-01T11:00:00");

        assertThat(books.refuses("undo", first))
                .contains("run " + second + " has since moved the watermark 'trial/load'");
        books.does("undo", second);
        assertThat(books.lines(LOADED)).containsExactly("1", "2");
        assertThat(watermark(books)).isEqualTo("2024-01-01T10:00:00");
        String again = books.run(pack);
        assertThat(books.lines(LOADED)).containsExactly("1", "2", "3", "4", "5");

        books.sql("insert into source values (6, '2024-01-02 08:00:00'), (7, '2024-01-02 08:00:01')");
        books.does("state", "trial/load", "--set", "2024-01-02 08:00:00");
        assertThat(books.refuses("undo", again)).contains("set by hand");
        books.run(pack);
        assertThat(books.lines(LOADED)).containsExactly("1", "2", "3", "4", "5", "7");
    }

    private static String watermark(Books books) {
        return books.does("state").get("watermarks").get(0).get("value").asString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb", "duckdb"})
    void rivalsTakeTurnsAndAFailedLoadLeavesTheWatermark(String database) {
        Books books = Books.on(database, folder);
        books.sql(
                "create table source (id int, n int)",
                "create table copied (id int, n int not null)",
                "insert into source values (1, 1), (2, null)");
        String pack = """
                steps:
                  - name: rivals
                    foreach:
                      items: [a, b, c]
                      as: item
                      parallel: 3
                      steps:
                        - name: load
                          flow:
                            - read: { connection: warehouse, query: "select * from source;", incremental: { column: id, key: id, name: all } }
                            - write: { connection: warehouse, table: copied }
                """;
        assertThat(books.shop().fails(pack)).contains("MISSING_VALUE");
        assertThat(books.does("state").get("watermarks")).isEmpty();
        books.sql("update source set n = 2");
        books.run(pack);
        books.sql("update source set n = 3", "insert into source values (3, 3)");
        books.run(pack);
        assertThat(books.lines(LOADED)).containsExactly("1", "2", "3");
    }

    @Test
    void anUpsertNeedsNoKeyOfItsOwn() {
        Books books = Books.on("sqlite", folder);
        books.sql(
                "create table source (id int, day date)",
                "insert into source values (1, '2024-01-01'), (2, '2024-01-05')");
        String pack = flow(
                "name: load", "table: source, incremental: day", "table: copied, create: true, mode: upsert, key: id");
        books.run(pack);
        books.sql("insert into source values (3, '2024-01-05'), (4, '2024-01-04')");
        assertThat(books.shop().succeeds(pack).get(0).get("rowsRead").asInt()).isEqualTo(2);
        assertThat(books.lines(LOADED)).containsExactly("1", "2", "3");
    }

    @Test
    void refusesWhatCouldLoseOrDoubleRows() {
        Books books = Books.on("sqlite", folder);
        books.sql(
                "create table source (id int, day date, note text)",
                "insert into source values (1, '2024-01-01', 'a')");
        String pack = copy("{ column: day, key: id }");
        books.run(pack);
        Map.of(
                        copy("{ column: day, overlap: 2d }"),
                        "an append would double them",
                        pack.replace("name: load", "name: load, maxErrors: 1"),
                        "would pass rejected rows",
                        pack.replace("create: true", "mode: replace"),
                        "delete the earlier increments",
                        pack.replace("name: load", "name: renamed"),
                        "say name: trial/load",
                        copy("{ column: id, key: id }"),
                        "is for warehouse/source by day",
                        copy("{ column: note, key: id, name: other }"),
                        "choose a whole number",
                        "parameters: { region: { default: north } }\n" + pack,
                        "needs a 'name'")
                .forEach(
                        (wrong, reason) -> assertThat(books.shop().fails(wrong)).contains(reason));
        books.sql("insert into source values (2, null, 'b')");
        assertThat(books.shop().fails(pack)).contains("the value is empty");
        books.sql("update source set day = '2999-01-01' where id = 2");
        assertThat(books.shop().fails(pack)).contains("lies in the future");
        assertThat(books.lines(LOADED)).containsExactly("1");
    }
}
