package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.command.Commands;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CommandLineTest {
    private Project project;

    @BeforeEach
    void writeProject(@TempDir Path folder) throws IOException {
        project = Project.example(folder);
    }

    private Cli load(Object file) {
        return project.run("run", "monthly-expenses", "--set", "file=" + file, "--set", "department=sales", "--json");
    }

    @Test
    void theDemoShowsItsRowsEachTime() {
        for (int time = 0; time < 2; time++) {
            Cli demo = Cli.run("demo");

            assertThat(demo.exit()).as(demo.err()).isZero();
            assertThat(demo.out())
                    .containsPattern("sales +2026-03-09 +CAFÉ LUMIÈRE +3 +310.00 +372.00")
                    .containsOnlyOnce("sales       2026-03-27")
                    .containsOnlyOnce("support     2026-03-27");
        }
    }

    @Test
    void aRunLoadsTheWorkbookAndIsInTheHistory() {
        Cli run = load(ExampleProject.WORKBOOK);

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.json().at("/steps/1/rowsWritten").asLong()).isEqualTo(8);
        assertThat(project.column("select gross from expenses where vendor = 'PAPER & PIXEL'"))
                .containsExactly("51.59", "8.46");
        assertThat(project.run("runs", run.json().get("run").asString(), "--json")
                        .json())
                .isEqualTo(run.json());
        assertThat(project.run("runs").out()).contains(run.json().get("run").asString(), "succeeded");
    }

    @Test
    void aBadCellFailsTheRunAndIsNamed() throws IOException {
        load(ExampleProject.WORKBOOK);
        Path file = project.folder().resolve("april.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("April");
            List<String> rows =
                    List.of("spent_on,vendor,centre,net", "01/04/2026,a,TRAVEL,1", "02/04/2026,b,TRAVEL,lots");
            for (int cell = 0; cell < 12; cell++) {
                sheet.value(cell / 4, cell % 4, rows.get(cell / 4).split(",", -1)[cell % 4]);
            }
        }

        Cli run = load(file);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.json().at("/steps/1/error/message").asString())
                .contains("april.xlsx, sheet 'April', row 3, column 'net': 'lots'");
        assertThat(run.err()).contains("[BAD_VALUE]").doesNotContain("\tat ");
        assertThat(project.column("select count(*) from expenses")).containsExactly("8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run monthly-expense                                | 4 | did you mean 'monthly-expenses'?
            validate nothing.yaml                              | 4 | no package file
            run broken                                         | 5 | broken.yaml:2:1: unknown key 'step'
            validate                                           | 5 | did you mean 'steps'?
            run monthly-expenses                               | 6 | add --set file=VALUE
            run monthly-expenses --set departmnet=x            | 6 | did you mean 'department'?
            run monthly-expenses --set department              | 6 | KEY=VALUE
            runs --colour                                      | 6 | Unknown option
            sql nowhere select                                 | 6 | no connection 'nowhere'
            runs 123                                           | 1 | no run '123'
            send loads.expenses                                | 1 | pumphouse serve
            preview absent.csv                                 | 1 | absent.csv
            """)
    void aMistakeGetsItsExitCodeAndItsMend(String line, int exit, String message) throws IOException {
        project.write("packages/broken.yaml", "name: broken\nstep: []");
        Cli result = project.run((Object[]) line.split(" "));

        assertThat(result.err()).contains(message).doesNotContain("\tat ");
        assertThat(result.exit()).isEqualTo(exit);
    }

    @Test
    void aFailureUnderJsonIsStillOneDocument() {
        assertThat(project.run("run", "nothing", "--json")
                        .json()
                        .at("/error/code")
                        .asString())
                .isEqualTo("UNKNOWN_PACKAGE");
    }

    @Test
    void initWritesAValidProjectAndOverwritesNothing(@TempDir Path folder) {
        assertThat(Cli.run("init", folder).exit()).isZero();
        assertThat(new Project(folder).run("validate").out()).contains("monthly-expenses is valid");
        assertThat(Cli.run("init", folder).err()).contains("exists already");
    }

    @Test
    void previewTakesTheSettingsOfRead() throws IOException {
        Path file = project.write("odd.txt", "day|n\n31.01.2026|1,5\n01.02.2026|\n");
        Cli preview = Cli.run(
                "preview",
                file,
                "--json",
                "--with",
                "delimiter=|",
                "--with",
                "columns={day: date, n: {type: decimal, locale: de}}");

        assertThat(preview.json().get("types").toString()).isEqualTo("[\"date\",\"decimal\"]");
        assertThat(preview.json().get("rows").toString()).isEqualTo("[[\"2026-01-31\",\"1.5\"],[\"2026-02-01\",null]]");
        assertThat(Cli.run("preview", file, "--json", "--limit", 1).json().get("rows"))
                .hasSize(1);
        assertThat(Cli.run("preview", file, "--with", "shet=1").err()).contains("did you mean 'sheet'?");
    }

    @Test
    void aValueCannotDriveTheTerminal() throws IOException {
        assertThat(Cli.run("preview", project.write("a.csv", "a,b\n1,\u001b[2J\n"))
                        .out())
                .contains("\\x1b[2J");
    }

    @Test
    void aTableIsCreatedFromTheWholeOfAQuery() throws IOException {
        project.run(
                "sql",
                "warehouse",
                "create table raw as with recursive n(i) as (select 1 union all select i + 1 from n where i < 5000) select i from n");
        project.write("packages/copy.yaml", """
                name: copy
                steps:
                  - name: copy
                    flow:
                      - read: { connection: warehouse, query: "select i, iif(i = 5000, '007', i) as code from raw" }
                      - write: { connection: warehouse, table: copied, create: true }
                """);

        assertThat(project.run("run", "copy").exit()).isZero();
        assertThat(project.column("select code from copied where i = 5000")).containsExactly("007");
    }

    @Test
    void previewShowsTheGoodRowsAboveABadOne() throws IOException {
        JsonNode preview = Cli.run("preview", project.write("short.csv", "k,v\n1,a\n2\n3,c\n"), "--json")
                .json();

        assertThat(preview.get("rows").toString()).isEqualTo("[[\"1\",\"a\"]]");
        assertThat(preview.at("/error/message").asString()).contains("row 3");
    }

    @Test
    void evalPrintsAValueAndItsType() {
        assertThat(Cli.run("eval", "-1 + LEN(@a)", "--set", "a=four", "--json")
                        .json()
                        .toString())
                .isEqualTo("{\"value\":\"3\",\"type\":\"int\"}");
        assertThat(Cli.run("eval", "1 +").err()).startsWith("expression:1:");
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        assertThat(Commands.byName().keySet())
                .allSatisfy(name -> assertThat(Cli.run(name, "--help").out())
                        .contains("--json", "Examples:", "  pumphouse " + name));
    }
}
