package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordFormatsTest {
    @Test
    void aDocumentsRecordsAndChildrenBecomeTablesOfOneAccessFileRunAfterRun(@TempDir Path folder) throws IOException {
        Project project = new Project(folder);
        project.write("pumphouse.yaml", "connections: {}\n");
        project.write("orders.xml", "<r><o id='7'><line sku='x'/><line sku='y'/></o><o id='8'/></r>");
        Path pack = project.write("shop.yaml", """
                name: shop
                steps:
                  - name: orders
                    flow:
                      - name: orders
                        read: { file: orders.xml, children: { lines: line }, parentKey: [id] }
                      - write: { file: shop.accdb, table: Orders }
                      - from: orders.lines
                        write: { file: lines.dat.gz, format: jsonl }
                  - name: lines
                    flow:
                      - read: lines.dat.gz
                      - write: { file: shop.accdb, table: Lines }
                """);

        for (int run = 0; run < 2; run++) {
            Cli ran = project.run("run", pack);
            assertThat(ran.exit()).as(ran.out() + ran.err()).isZero();
        }
        assertThat(rows(folder, "Orders")).isEqualTo("[['7'],['8']]");
        assertThat(rows(folder, "Lines")).isEqualTo("[['x','7'],['y','7']]");
    }

    private static String rows(Path folder, String table) {
        Cli preview = Cli.run("preview", folder.resolve("shop.accdb"), "--with", "table=" + table, "--json");
        return preview.json().get("rows").toString().replace('"', '\'');
    }
}
