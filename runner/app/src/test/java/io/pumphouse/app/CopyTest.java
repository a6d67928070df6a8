package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CopyTest {
    private static final String ORDERS = "id;zip;price;day\n1;00501;3,5;31/01/2027\n2;10115;1.018,75;01/02/2027\n";

    private Project project;
    private Path orders;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        project = Project.example(folder);
        orders = project.write("Orders 2027.csv", ORDERS);
    }

    @Test
    void createsATableNamedAfterTheFileAndTypedFromAllOfIt() {
        copy(orders, "@warehouse");

        JsonNode table = project.run("sql", "warehouse", "select * from orders_2027", "--json")
                .json();
        assertThat(table.get("rows"))
                .hasToString("[[\"1\",\"00501\",\"3.5\",\"2027-01-31\"],[\"2\",\"10115\",\"1018.75\",\"2027-02-01\"]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "jsonl", "xml", "parquet", "accdb", "dbf"})
    void aTableComesBackFromEachFormat(String ending) {
        Path file = project.folder().resolve("out/orders." + ending);
        copy(orders, "@warehouse/first");

        copy("@warehouse/first", file);
        copy(file, "@warehouse/second");

        assertThat(project.column("select id || zip || ' ' || cast(price as real) || ' ' || date(day) from second"))
                .containsExactly("100501 3.5 2027-01-31", "210115 1018.75 2027-02-01");
    }

    @Test
    void copiesEverySheetThenEveryTable() throws IOException {
        Path book = project.folder().resolve("regions.xlsx");
        try (OutputStream out = Files.newOutputStream(book);
                Workbook workbook = new Workbook(out, "test", null)) {
            for (String region : List.of("North ${x}", "South")) {
                Worksheet sheet = workbook.newWorksheet(region);
                sheet.value(0, 0, "region");
                sheet.value(1, 0, region);
            }
        }
        Path access = project.folder().resolve("all.accdb");

        copy(book, "@warehouse");
        copy("@warehouse", access);
        copy(access, project.folder().resolve("out/{table}.csv"));

        assertThat(project.folder().resolve("out/north_x.csv")).hasContent("region\nNorth ${x}\n");
        assertThat(project.folder().resolve("out/south.csv")).hasContent("region\nSouth\n");
        assertThat(project.run("copy", "@warehouse", project.folder().resolve("one.csv"))
                        .err())
                .contains("2 tables", "{table}");
    }

    @Test
    void savesAPackageThatRunsAgain() {
        Path saved = project.folder().resolve("packages/reload.yaml");

        copy(
                orders,
                "@warehouse/orders",
                "--with",
                "delimiter=;",
                "--with",
                "columns={zip: string}",
                "--write",
                "mode=replace",
                "--save",
                saved);

        assertThat(saved).hasContent("""
                name: reload
                steps:
                  - name: orders_2027
                    flow:
                      - read:
                          file: "../Orders 2027.csv"
                          delimiter: ";"
                          columns: {zip: string}
                      - write: { connection: warehouse, table: orders, create: true, mode: replace }
                """);
        assertThat(project.run("run", "reload").exit()).isZero();
        assertThat(project.column("select count(*) from orders")).containsExactly("2");
        assertThat(project.run("copy", orders, "@warehouse", "--save", saved).err())
                .contains("already exists");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "json"})
    void typesTextOnItsWayToAFormatThatHasTypes(String ending) {
        Path file = project.folder().resolve("orders." + ending);
        copy(orders, file);

        assertThat(project.run("preview", file, "--json").json().get("rows"))
                .hasToString("[[\"1\",\"00501\",\"3.5\",\"2027-01-31\"],[\"2\",\"10115\",\"1018.75\",\"2027-02-01\"]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xml", "xml.gz", "dbf"})
    void rejectsTheRowOfAValueThatTheFormatCannotHold(String ending) throws IOException {
        String note = "x".repeat(300);
        Path notes = project.write("notes.csv", "id,note\n1,a\u001Ab\n2," + note + "\n");
        Path file = project.folder().resolve("notes." + ending);

        assertThat(project.run("copy", notes, file).err()).contains("row 2", "'note'");
        assertThat(file).doesNotExist();
        copy(notes, file, "--max-errors", 1);
        assertThat(project.run("preview", file, "--json").json().get("rows")).hasToString("[[\"2\",\"" + note + "\"]]");
    }

    @Test
    void copiesAQuery() {
        copy(orders, "@warehouse");
        copy("@warehouse", project.folder().resolve("one.csv"), "--query", "select 'a: #b' as x");

        assertThat(project.folder().resolve("one.csv")).hasContent("x\na: #b\n");
    }

    @Test
    void refusesToCopyOntoItself() {
        assertThat(project.run("copy", orders, orders).exit()).isEqualTo(6);
        assertThat(orders).hasContent(ORDERS);
    }

    private void copy(Object... arguments) {
        Cli result = project.run(
                Stream.concat(Stream.of("copy"), Arrays.stream(arguments)).toArray());
        assertThat(result.exit()).as(result.err()).isZero();
    }
}
