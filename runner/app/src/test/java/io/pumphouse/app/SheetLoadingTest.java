package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SheetLoadingTest {
    private static final String PASSWORD = "open-sesame";

    @TempDir
    Path folder;

    private Path lockedWorkbook() throws IOException {
        Path file = folder.resolve("sales.xls");
        Biff8EncryptionKey.setCurrentUserPassword(PASSWORD);
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            fill(book.createSheet("North"), "Period:;2024-03", "", "Day;Net (£)", "01/03/2024;1,204", "Total;1,204");
            fill(book.createSheet("South"), "Period:;2024-04", "", "Net (£);day", "2.5;25/04/2024", "2.5;Total");
            book.write(file.toFile());
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        return file;
    }

    private static void fill(HSSFSheet sheet, String... rows) {
        for (int number = 0; number < rows.length; number++) {
            HSSFRow row = sheet.createRow(number);
            String[] cells = rows[number].split(";", -1);
            for (int column = 0; column < cells.length; column++) {
                row.createCell(column).setCellValue(cells[column]);
            }
        }
    }

    @Test
    void loadsEverySheetOfALockedWorkbookAndKeepsItsPasswordOutOfTheHistory() throws IOException {
        lockedWorkbook();
        Project project = new Project(folder);
        project.write("key.txt", PASSWORD);
        project.write("pumphouse.yaml", """
                connections:
                  warehouse: "jdbc:sqlite:warehouse.db"
                  inbox: "file:."
                  sales-key: { url: "secret:", password: "${file:key.txt}" }
                """);
        project.write("packages/sales.yaml", """
                name: sales
                steps:
                  - name: load
                    flow:
                      - name: sales
                        read:
                          connection: inbox
                          file: sales.xls
                          passwordFrom: sales-key
                          sheets: "*"
                          cells: { period: B1 }
                          footer: 1
                          columns: { day: date, net: { type: decimal, aliases: Net (£) } }
                          sheetColumn: region
                          rowColumn: line
                      - write: { connection: warehouse, table: sales, create: true }
                      - from: sales.footer
                        write: { connection: warehouse, table: totals, create: true }
                """);
        Cli run = project.run("run", "sales");

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(project.column(
                        "select day || ' ' || net || ' ' || period || ' ' || region || ' ' || line from sales"))
                .containsExactly("2024-03-01 1204 2024-03 North 4", "2024-04-25 2.5 2024-04 South 4");
        assertThat(project.column("select region || line from totals")).containsExactly("North5", "South5");
        try (Stream<Path> files = Files.walk(folder.resolve("data"))) {
            assertThat(files.filter(Files::isRegularFile).toList())
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(Files.readString(file, ISO_8859_1)).doesNotContain(PASSWORD));
        }
    }

    @Test
    void previewShowsTheFooterAndABlockOfColumnsThatCanBePasted() throws IOException {
        List<Object> command = new ArrayList<>(List.of(
                "preview",
                lockedWorkbook(),
                "--limit=1",
                "--with=password=" + PASSWORD,
                "--with=sheets=*",
                "--with=footer=1",
                "--with=fileColumn=file"));
        String text = Cli.run(command.toArray()).out();
        assertThat(text)
                .contains("Output 'footer':", "Total")
                .endsWith("columns:\n  Day: date\n  \"Net (£)\": decimal\n");

        command.addAll(List.of("--json", "--with=columns=" + text.substring(text.indexOf("  Day: date"))));
        JsonNode typed = Cli.run(command.toArray()).json();
        assertThat(typed.get("rows").toString())
                .startsWith("[[\"2024-03-01\",\"1204\",")
                .contains("sales.xls");
        assertThat(typed.at("/outputs/footer/rows")).hasSize(1);
    }
}
