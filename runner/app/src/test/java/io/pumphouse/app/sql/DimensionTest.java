package io.pumphouse.app.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Workshop;
import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestMariaDb;
import io.pumphouse.testkit.TestPostgres;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DimensionTest {
    private static final String HEADER = "Code,opened,phone,region,day\n";

    @TempDir
    Path folder;

    private Workshop shop;

    static Stream<String> databases() {
        return Stream.of("sqlite", "postgres", "mariadb", "duckdb");
    }

    private void open(String database, String upkeep) {
        shop = switch (database) {
            case "postgres" -> Workshop.on(TestPostgres.shared().newDatabase(), folder);
            case "mariadb" -> Workshop.on(TestMariaDb.newDatabase(), folder);
            case "duckdb" -> Workshop.on(TestDatabase.duckDb(folder.resolve("warehouse.duckdb")), folder);
            default -> Workshop.sqlite(folder);
        };
        shop.database()
                .execute("create table dim (code varchar(9) not null, opened int, phone varchar(9), region varchar(9), "
                        + upkeep + ")");
        shop.database().execute("create table kept (added int, changed int, unchanged int)");
    }

    private String pack(int maxErrors, String settings, String rows) {
        shop.beside("in.csv", HEADER + rows.replace(' ', '\n') + "\n");
        return """
                variables: { a: long, c: long, u: long }
                steps:
                  - name: load
                    maxErrors: %d
                    flow:
                      - read: in.csv
                      - select: [code, opened, phone, region%s]
                      - dimension: { connection: warehouse, table: dim, key: [code], fixed: [opened], overwrite: [phone],
                          history: [region], counts: { new: a, changed: c, unchanged: u }, %s }
                  - name: keep
                    sql: { connection: warehouse, run: "delete from kept; insert into kept values (:a, :c, :u)" }
                """.formatted(maxErrors, settings.contains("effective") ? ", day" : "", settings);
    }

    private String load(int maxErrors, String settings, String rows) {
        shop.succeeds(pack(maxErrors, settings, rows));
        return shop.lines("select * from kept").get(0);
    }

    @ParameterizedTest
    @MethodSource("databases")
    void keepsDatedVersions(String database) {
        open(database, "since date not null, till date, guessed int");
        String dated = "validFrom: since, validTo: till, effective: day, inferred: guessed";
        shop.database().execute("insert into dim values ('E', null, null, '?', '2020-01-01', null, 1)");

        assertThat(load(
                        0,
                        dated,
                        "A,1,11,north,2024-01-01 B,2,22,,2024-01-01 C,3,33,west,2024-01-01 D,4,x,east,2024-01-01"))
                .isEqualTo("4|0|0");
        assertThat(
                        load(
                                0,
                                dated,
                                "A,1,12,south,2024-02-01 B,2,22,,2024-02-01 C,3,33,West,2024-01-01 D,4,X,east,2024-02-01 E,5,55,north,2024-02-01"))
                .isEqualTo("0|4|1");
        // Dated too early, and a change to a fixed column. DuckDB cannot go on after refusing a row.
        String refused = database.equals("duckdb") ? "" : "A,1,12,east,2024-01-15 C,9,33,West,2024-03-01 ";
        assertThat(load(3, dated, refused + "B,2,22,east,2024-03-01 D,4,X,west, F,6,66,,2024-03-01"))
                .isEqualTo("1|1|0");

        List<String> expected = List.of(
                "A|1|12|north|2024-01-01|2024-02-01|0",
                "A|1|12|south|2024-02-01|null|0",
                "B|2|22|null|2024-01-01|2024-03-01|0",
                "B|2|22|east|2024-03-01|null|0",
                "C|3|33|West|2024-01-01|null|0",
                "D|4|X|east|2024-01-01|null|0",
                "E|5|55|north|2020-01-01|null|0",
                "F|6|66|null|2024-03-01|null|0");
        assertThat(shop.lines("select * from dim order by code, since")).isEqualTo(expected);

        assertThat(shop.fails(pack(0, dated, "G,7,1,a,2024-04-01 C,9,33,West,2024-04-01")))
                .contains("for the key 'C', 'opened' is fixed");
        assertThat(shop.fails(pack(5, dated, "G,7,1,a,2024-04-01 G,7,1,b,2024-05-01")))
                .contains("REPEATED_KEY", "row 3");
        assertThat(shop.lines("select * from dim order by code, since")).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("databases")
    void keepsFlaggedVersionsFromTheStartOfTheRun(String database) {
        open(database, "since date, live boolean");
        String flagged = "validFrom: since, current: live, overwriteAll: false";
        shop.database().execute("insert into dim values ('A', 1, '11', 'north', '2020-01-01', true)");

        assertThat(load(0, flagged, "A,1,12,south,")).isEqualTo("0|1|0");
        assertThat(load(0, flagged, "A,1,12,south,")).isEqualTo("0|0|1");

        assertThat(shop.lines("select phone, region from dim where not live")).containsExactly("11|north");
        assertThat(shop.lines("select phone, region from dim where live and since > '2024-01-01'"))
                .containsExactly("12|south");
    }

    @Test
    void refusesATableWhoseOpenEndItCannotTell() {
        open("sqlite", "since date, till date default '2999-12-31'");

        assertThat(shop.fails(pack(0, "validFrom: since, validTo: till", "A,1,11,north,")))
                .contains("'A' has 0 current versions");
        assertThat(shop.fails(pack(0, "validFrom: since, validTo: till", "A,1,11,north,")
                        .replace("overwrite: [phone],", "")))
                .contains("a change of column 'phone'");
    }
}
