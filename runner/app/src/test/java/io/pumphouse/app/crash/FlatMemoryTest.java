package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.WorkerProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files whose text is four times the heap. */
class FlatMemoryTest {
    private static final String HEAP = "-Xmx40m";
    private static final int LINES = 800_000;
    private static final String WORDS = "w".repeat(200);

    @TempDir
    private Path folder;

    @Test
    void aCsvFileLoadsInASmallHeap() throws Exception {
        try (Site site = new Site(folder, Site.Layout.OWN_CATALOG)) {
            try (Writer csv = Files.newBufferedWriter(folder.resolve("inbox/large.csv"))) {
                csv.write("line,words\n");
                for (int line = 1; line <= LINES; line++) {
                    csv.write(line + "," + WORDS + "\n");
                }
            }
            assertLoads(site, "large.csv");
        }
    }

    @Test
    void aWorkbookLoadsInASmallHeap() throws Exception {
        try (Site site = new Site(folder, Site.Layout.OWN_CATALOG)) {
            try (OutputStream out = Files.newOutputStream(folder.resolve("inbox/large.xlsx"));
                    Workbook workbook = new Workbook(out, "test", "1.0")) {
                workbook.setCompressionLevel(1);
                Worksheet sheet = workbook.newWorksheet("large");
                sheet.value(0, 0, "line");
                sheet.value(0, 1, "words");
                for (int line = 1; line <= LINES; line++) {
                    sheet.value(line, 0, line);
                    sheet.inlineString(line, 1, WORDS);
                    if (line % 10_000 == 0) {
                        sheet.flush();
                    }
                }
            }
            assertLoads(site, "large.xlsx");
        }
    }

    private static void assertLoads(Site site, String file) throws IOException {
        Programs.run(WorkerProcess.command(
                List.of(HEAP),
                "run",
                site.name,
                "--set",
                "load=large",
                "--set",
                "file=" + file,
                "--config",
                site.configure().toString()));
        assertThat(site.warehouse.rows("select count(*), sum(line) from loaded where words = '" + WORDS + "'"))
                .containsExactly(List.of(Long.toString(LINES), Long.toString(LINES * (LINES + 1L) / 2)));
    }
}
