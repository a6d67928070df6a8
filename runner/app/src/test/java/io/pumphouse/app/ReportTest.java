package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The loop of a rejected row: out in a report, mended, and back in. */
class ReportTest {
    private static final String STOCK = """
            Stock list

            Item;Count;Checked on
            tea;1;31/01/2027
            rice;two;30/02/2027
            =1+1;3
            salt;4;29/01/2027
            """;
    private static final String PACKAGE = """
            name: stock
            parameters: { file: file, shop: string }
            variables: { batch: long }
            steps:
              - name: begin
                sql:
                  connection: warehouse
                  run: |
                    create table if not exists stock (item text, qty integer, checked_on date, shop text, batch integer);
                    create table if not exists batches (id integer primary key);
                    insert into batches default values
              - name: number
                set: { batch: { connection: warehouse, query: select max(id) from batches } }
              - name: load
                maxErrors: %d
                flow:
                  - read: { file: "${file}", delimiter: ";", headerRow: 3, columns: { qty: { type: int, aliases: [Count] } } }
                  - derive: { item: UPPER(item), batch: "@batch" }
                  - write: { connection: warehouse, table: stock, mode: replace, scope: { shop: "${shop}" } }
            """;

    private Project project;
    private Path stock;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        project = Project.example(folder);
        stock = project.write("stock.csv", STOCK);
        project.write("packages/stock.yaml", PACKAGE.formatted(5));
    }

    @Test
    void showsTheRowsAsSentWithEachProblemsAddress() {
        JsonNode rows = project.run("preview", reportOf(load(stock, "north")), "--with", "header=false", "--json")
                .json()
                .get("rows");

        assertThat(rows.at("/0/0").asString())
                .startsWith(
                        "2 rows of stock.csv have problems, marked in red. The other rows were loaded. Mend these here");
        assertThat(rows.get(1).toString()).endsWith("\"Item\",\"Count\",\"Checked on\"]");
        assertThat(rows.get(2).toString())
                .startsWith("[\"row 5\",\"B5 (Count): 'two' is not a whole number\",")
                .endsWith("\"rice\",\"two\",\"30/02/2027\"]");
        assertThat(rows.get(3).toString()).startsWith("[\"row 6\",").contains("\"=1+1\",\"3\",\"#");
    }

    @Test
    void marksTheBadCells() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(reportOf(load(stock, "north")))) {
            String sheet = Files.readString(zip.getPath("xl/worksheets/sheet1.xml"));
            String[] styles = Files.readString(zip.getPath("xl/styles.xml"))
                    .split("<cellXfs|</cellXfs")[1]
                    .split("<xf ");
            List<String> fills = Pattern.compile("<c r=\"[CD]3\"[^>]*? s=\"(\\d+)\"")
                    .matcher(sheet)
                    .results()
                    .map(cell -> styles[Integer.parseInt(cell.group(1)) + 1].replaceAll(".*fillId=\"(\\d+)\".*", "$1"))
                    .toList();

            assertThat(fills).hasSize(2).doesNotHaveDuplicates().startsWith("0");
        }
    }

    @Test
    void aMendedReportAddsOnlyItsRowsAndOnlyOnce() throws IOException {
        Path report = mend(reportOf(load(stock, "north")), "two", "2", "30/02/2027", "28/02/2027");
        load(stock, "south");

        Cli mended = load(report, "north");

        assertThat(mended.exit()).as(mended.err()).isZero();
        assertThat(north()).containsExactly("RICE 2 2027-02-28 1", "SALT 4 2027-01-29 1", "TEA 1 2027-01-31 1");
        assertThat(project.column("select count(*) from batches")).containsExactly("2");
        assertThat(mended.json().at("/steps/2/rowsRejected").asInt())
                .as("the short row, left unmended")
                .isEqualTo(1);
        assertThat(load(mend(report, "rice", "oats"), "north").err()).contains("already taken this report");
        assertThat(north()).hasSize(3);
    }

    @Test
    void mendedRowsThatWereUndoneLoadOnceMore() throws IOException {
        Path report = mend(reportOf(load(stock, "north")), "two", "2", "30/02/2027", "28/02/2027");
        String mistaken = load(report, "north").json().get("run").asString();
        assertThat(project.run("undo", mistaken).exit()).isZero();

        Cli again = load(mend(report, "rice", "oats"), "north");

        assertThat(again.exit()).as(again.err()).isZero();
        assertThat(load(report, "north").err()).contains("already taken this report");
        assertThat(north()).containsExactly("OATS 2 2027-02-28 1", "SALT 4 2027-01-29 1", "TEA 1 2027-01-31 1");
    }

    @Test
    void aReportCanBeReplayedAfterAFailedTry() throws IOException {
        Path report = reportOf(load(stock, "north"));
        project.write("packages/stock.yaml", PACKAGE.formatted(1));
        assertThat(project.run("replay", report).exit()).isEqualTo(1);

        Cli replayed = project.run("replay", mend(report, "two", "2", "30/02/2027", "28/02/2027"));

        assertThat(replayed.exit()).as(replayed.err()).isZero();
        assertThat(north()).hasSize(3);
    }

    @Test
    void theReportOfAFailedLoadIsNeverLoaded() throws IOException {
        project.write("packages/stock.yaml", PACKAGE.formatted(0));
        Path report = reportOf(load(stock, "north"));

        assertThat(project.run("preview", report, "--with", "header=false", "--json")
                        .out())
                .contains("Nothing was loaded");
        assertThat(load(report, "north").err()).contains("report of a load that failed", "REPORT_REFUSED");
        assertThat(project.column("select count(*) from batches")).containsExactly("1");
    }

    @Test
    void aReportIsRefusedForOtherParametersOrAfterACorrection() throws IOException {
        Path report = mend(reportOf(load(stock, "north")), "two", "2");
        assertThat(load(report, "south").err()).contains("this report is for 'shop' 'north'");

        load(project.write("corrected.csv", STOCK.replace("two", "2")), "north");

        assertThat(load(report, "north").err()).contains("has since loaded these rows again");
    }

    @Test
    void aReportSavedAsTextCannotReplaceTheTable() throws IOException {
        load(stock, "north");
        Path text =
                project.write("report.csv", "\n\nWhere;What to mend (noted by Pumphouse);Item;Count\nrow 5;x;rice;2\n");

        assertThat(load(text, "north").err()).contains("would replace all the others");
        assertThat(north()).hasSize(2);
    }

    @Test
    void laterStepsThatLoadMustBeDeclaredRepeatable() throws IOException {
        String withLaterStep = PACKAGE.formatted(5)
                + "  - { name: note, sql: { connection: warehouse, run: insert into batches default values } }";
        project.write("packages/stock.yaml", withLaterStep);
        assertThat(project.run("replay", reportOf(load(stock, "north"))).err())
                .contains("follow the advice in its first row");

        project.write("packages/stock.yaml", withLaterStep.replace("maxErrors: 5", "maxErrors: 5\n    mendable: true"));

        assertThat(project.run("replay", reportOf(load(stock, "north"))).exit()).isZero();
        assertThat(project.column("select count(*) from batches")).containsExactly("5");
    }

    @Test
    void rowsThatMayBePartlyLoadedAreNotInvitedBack() throws IOException {
        project.write("packages/stock.yaml", PACKAGE.formatted(5) + "      - write: copy.csv");

        assertThat(project.run("replay", reportOf(load(stock, "north"))).exit()).isEqualTo(1);
    }

    @Test
    void aDepartmentFindsTheReportBesideItsFileAndDropsItBack() throws IOException {
        project.write(
                "pumphouse.yaml",
                "broker: { port: 0 }\nhttp: { port: 0 }\nconnections: { warehouse: 'jdbc:sqlite:w.db', drops: 'file:drops' }");
        Files.delete(project.folder().resolve("packages/monthly-expenses.yaml"));
        project.write(
                "packages/stock.yaml",
                PACKAGE.formatted(5)
                        + "triggers: [{ drop: { connection: drops, pattern: '{shop}/*', ready: rename, poll: 100ms } }]");
        Path north = Files.createDirectories(project.folder().resolve("drops/north"));
        try (WorkerProcess worker = WorkerProcess.start(project.configuration())) {
            Files.move(stock, north.resolve("stock.csv"));
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> done("stock.csv").isPresent());

            Files.move(
                    mend(done("rows-to-mend-load.xlsx").orElseThrow(), "two", "2", "30/02/2027", "28/02/2027"),
                    north.resolve("mended.xlsx"));
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> done("mended.xlsx").isPresent());
        }
        assertThat(north()).hasSize(3);
    }

    private Optional<Path> done(String name) throws IOException {
        try (Stream<Path> files = Files.walk(project.folder().resolve("drops/done"))) {
            return files.filter(file -> file.endsWith(name)).findFirst();
        }
    }

    private Cli load(Path file, String shop) {
        return project.run("run", "stock", "--set", "file=" + file, "--set", "shop=" + shop, "--json");
    }

    private List<String> north() {
        return project.column(
                "select item || ' ' || qty || ' ' || checked_on || ' ' || batch from stock where shop = 'north' order by 1");
    }

    private static Path reportOf(Cli run) {
        assertThat(run.json().at("/steps/2/outputs/report/value").isString())
                .as(run.err())
                .isTrue();
        return Path.of(run.json().at("/steps/2/outputs/report/value").asString());
    }

    /** A copy in which each cell's text is replaced by the next argument. */
    private Path mend(Path report, String... oldAndNew) throws IOException {
        Path copy = Files.copy(report, project.folder().resolve(UUID.randomUUID() + ".xlsx"));
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            Path sheet = zip.getPath("xl/worksheets/sheet1.xml");
            String xml = Files.readString(sheet);
            for (int i = 0; i < oldAndNew.length; i += 2) {
                assertThat(xml).contains(">" + oldAndNew[i] + "<");
                xml = xml.replace(">" + oldAndNew[i] + "<", ">" + oldAndNew[i + 1] + "<");
            }
            Files.writeString(sheet, xml);
        }
        return copy;
    }
}
