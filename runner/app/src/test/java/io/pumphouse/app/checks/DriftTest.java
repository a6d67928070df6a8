package io.pumphouse.app.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.app.Workshop;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftTest {
    private Workshop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = Workshop.sqlite(folder);
        shop.database().execute("create table t (id int, net int, note text)");
    }

    private static String load(String read, String write) {
        return """
                steps:
                  - name: load
                    flow:
                      - read: { %s }
                      - write: { connection: warehouse, table: t, %s }
                """.formatted(read, write);
    }

    /** A workbook as XML. Each sheet is its rows, with semicolons between them and commas between cells. */
    private void workbook(String... sheets) {
        StringBuilder xml =
                new StringBuilder("<?xml version='1.0'?><Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'"
                        + " xmlns:ss='urn:schemas-microsoft-com:office:spreadsheet'>");
        for (int sheet = 0; sheet < sheets.length; sheet++) {
            String rows = sheets[sheet]
                    .replaceAll("[^,;]+", "<Cell><Data ss:Type='String'>$0</Data></Cell>")
                    .replace(",", "")
                    .replace(";", "</Row><Row>");
            xml.append("<Worksheet ss:Name='S%d'><Table><Row>%s</Row></Table></Worksheet>".formatted(sheet + 1, rows));
        }
        shop.beside("in.xml", xml + "</Workbook>");
    }

    @Test
    void theHistoryKeepsAnAddedColumn() {
        shop.beside("in.csv", "id,net,vat\n1,10,2\n");
        assertThat(shop.fails(load("file: in.csv", "missingColumns: default"))).contains("has no column 'vat'");
        assertThat(shop.fails(load("file: in.csv", "extraColumns: add"))).contains("nothing for column 'note'");

        String body = load("file: in.csv", "extraColumns: add, missingColumns: default") + """
                  - name: told
                    check: FINDSTRING(load.columnsAdded, 't.vat', 1) == 1
                """;
        Cli first = shop.run(body);
        assertThat(first.exit()).as(first.err()).isZero();
        assertThat(shop.project()
                        .run("runs", first.json().get("run").asString())
                        .out())
                .contains("'load' added columns: t.vat");
        assertThat(shop.lines("select id, vat from t")).containsExactly("1|2");
        assertThat(shop.fails(body)).contains("load.columnsAdded is an empty value");
    }

    @Test
    void aColumnThatWasRolledBackIsNotInTheHistory() {
        shop.beside("in.csv", "id,net,note,vat\n1,10,x,2\n");
        assertThat(shop.fails("""
        steps:
          - name: all
            group:
              transaction: true
              steps:
                - name: load
                  flow: [{ read: in.csv }, { write: { connection: warehouse, table: t, extraColumns: add } }]
                - { name: never, check: load.rowsWritten == 0 }
        """)).contains("CHECK_FAILED").doesNotContain("columnsAdded");
        assertThat(shop.lines("select name from pragma_table_info('t')")).doesNotContain("vat");
    }

    @Test
    void eachSheetMayUseItsOwnAliasAndLackAnOptionalColumn() {
        String columns = "file: in.xml, sheets: '*', columns: { net: { aliases: [amount] }, note: { optional: true } }";
        workbook("id,amount;1,10", "note,net,id;late,20,2", "id,net;3,30");
        shop.succeeds(load(columns, "mode: replace"));
        assertThat(shop.lines("select id, net, coalesce(note, '-') from t order by id"))
                .containsExactly("1|10|-", "2|20|late", "3|30|-");

        workbook("id,net;1,10", "id,net,amount;2,20,21");
        assertThat(shop.fails(load(columns, "mode: replace"))).contains("sheet 'S2' has a column 'amount'");
    }

    @Test
    void aDocumentWithNoRecordsDoesNotHaveBothAColumnAndItsAlias() {
        shop.beside("in.json", "[]");
        shop.succeeds(load("file: in.json, columns: { net: { aliases: [amount] } }", "missingColumns: default"));
    }

    @Test
    void aCellGivesTheScope() {
        shop.database().execute("create table figures (period date, net int)");
        String body = """
                variables: { period: date }
                steps:
                  - name: which
                    set:
                      period: { file: in.csv, cell: B2, format: MMMM yyyy }
                  - name: load
                    flow:
                      - read: { file: in.csv, columns: { net: int } }
                      - write: { connection: warehouse, table: figures, mode: replace, scope: { period: "${period}" }, extraColumns: ignore }
                """;
        String file = "Figures\nPeriod,%s\n\nid,net,note\n1,%d,x\n";
        for (String csv : List.of(
                file.formatted("March 2026", 1), file.formatted("April 2026", 2), file.formatted("march 2026", 3))) {
            shop.beside("in.csv", csv);
            shop.succeeds(body);
        }
        shop.beside("in.csv", file.formatted("soon", 4));
        assertThat(shop.fails(body)).contains("in.csv, cell B2: 'soon'");
        shop.beside("in.csv", file.formatted("", 4));
        assertThat(shop.fails(body)).contains("cell B2 is empty");
        assertThat(shop.lines("select period, net from figures order by period"))
                .containsExactly("2026-03-01|3", "2026-04-01|2");
    }
}
