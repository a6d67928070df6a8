package io.pumphouse.app.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Workshop;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ReconcileTest {
    private static final String FOOTED = """
            steps:
              - name: load
                maxErrors: 5
                flow:
                  - name: sent
                    read: { file: in.csv, footer: { startsWith: Total }, columns: { %s } }
                  - from: [sent, sent.footer]
                    reconcile: { %s }
                  - write: { connection: warehouse, table: t }
            """;
    private static final String CONTROLLED = """
            steps:
              - name: load
                flow:
                  - { name: sent, read: in.csv }
                  - { name: control, read: control.csv }
                  - from: [sent, control]
                    reconcile: { by: [{ column: item, total: kind }], count: rows, sums: [net] }
                  - write: { connection: warehouse, table: t }
            """;

    private Workshop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = Workshop.sqlite(folder);
        shop.database().execute("create table t (item text not null, net decimal(20,2))");
    }

    private String refusal(String body) {
        String said = shop.fails(body);
        assertThat(shop.lines("select item from t")).isEmpty();
        return said;
    }

    private String footed(String rows, String columns, String settings) {
        shop.beside("in.csv", "item,net\n" + rows);
        return FOOTED.formatted(columns, settings);
    }

    private String controlled(String totals) {
        shop.beside("in.csv", "item,net\na,1\nb,2\na,3\n");
        shop.beside("control.csv", "kind,rows,net\n" + totals);
        return CONTROLLED;
    }

    @Test
    void addsExactlyAndCountsTheTotalsRowAsFiltered() {
        JsonNode step = shop.succeeds(footed("a,0.1\nb,0.2\nc,\nTotal,0.3\n", "", "sums: [net]"))
                .get(0);
        assertThat(step.get("rowsWritten").asInt()).isEqualTo(3);
        assertThat(step.get("rowsFiltered").asInt()).isEqualTo(1);
    }

    @Test
    void showsBothFiguresAndTheDifference() {
        assertThat(refusal(footed("a,10.5\nb,20\nTotal,30.51\n", "", "sumsExcept: [item]")))
                .contains(
                        "in.csv, row 4, column 'net': the total is 30.51, but the 2 rows add up to 30.50, which is 0.01 less");
        assertThat(refusal(footed("a,10.5\nb,20\nTotal,30.48\n", "", "sums: [net], tolerance: 0.01")))
                .contains("0.02 more (up to 0.01 is allowed)");
        shop.succeeds(footed("a,10.5\nb,20\nTotal,30.49\n", "", "sums: [net], tolerance: 0.01"));
    }

    @Test
    void failsWithoutTotals() {
        assertThat(refusal(footed("a,1\n", "", "sums: [net]"))).contains("without a row that starts 'Total'");
        assertThat(refusal(footed("a,0\nTotal,\n", "", "sums: [net]"))).contains("row 3: the totals are blank");
        assertThat(refusal(footed("a,1\nTotal,soon\n", "", "sums: [net]"))).contains("row 3, column 'net': 'soon'");
        assertThat(refusal(controlled(""))).contains("there are no totals");
        assertThat(refusal(controlled("a,2,\nb,1,2\n")))
                .contains("the total for item 'a' is blank, but the 2 rows add up to 4");
    }

    @Test
    void readsAFooterAsItsTableIsDeclared() {
        shop.beside("in.csv", "item;Betrag\na;1.000\nb;204\nTotal;1.204\n");
        shop.succeeds(FOOTED.formatted("net: { type: decimal, locale: de-DE, aliases: [Betrag] }", "sums: [net]"));
        assertThat(shop.lines("select sum(net) from t")).containsExactly("1204");
    }

    @Test
    void aRejectedRowLeavesTheLoadShort() {
        assertThat(refusal(footed(
                        "a,1\nb,-2\nTotal,-1\n", "net: { type: int, min: 0 }", "sums: [net], allowRejects: true")))
                .contains("which is 2 more", "1 row was rejected, which may be the cause");
        assertThat(refusal(footed("a,1\n,2\nTotal,3\n", "", "sums: [net]")))
                .contains("the totals agree, but 1 row was rejected");
        shop.succeeds(footed("a,1\n,2\nTotal,3\n", "", "sums: [net], allowRejects: true"));
        assertThat(shop.lines("select item from t")).containsExactly("a");
    }

    @Test
    void comparesEachGroupOfEitherSide() {
        assertThat(refusal(controlled("a,2,4\n")))
                .contains("in.csv, row 3: there are no totals for item 'b', which has 1 row");
        assertThat(refusal(controlled("a,2,4\nb,1,2\nc,1,5\n")))
                .contains(
                        "the count for item 'c' is 1, but there are no rows, which is 1 fewer",
                        "the first of 2 differences");
        assertThat(refusal(controlled("a,2,3\nb,1,3\n")))
                .contains("the total for item 'a' is 3, but the 2 rows add up to 4");
        assertThat(refusal(controlled("a,2,4\nb,1,2\na,2,5\n")))
                .contains("this total for item 'a' is 5, but control.csv, row 2");
        shop.succeeds(controlled("B,1,2.00\nc,0,0\na,2,4\n"));
    }

    @Test
    void comparesWithACell() {
        String body = """
                variables:
                  slack: { type: int, value: 0 }
                steps:
                  - name: load
                    flow:
                      - read: { file: in.csv, headerRow: 3, cells: { stated: B1 } }
                      - reconcile: { sums: [{ column: net, total: stated }], tolerance: "${slack}" }
                      - write: { connection: warehouse, table: t }
                """;
        shop.beside("in.csv", "Sum,4\n\nitem,net\na,1\nb,2\n");
        assertThat(refusal(body)).contains("the total is 4, but the 2 rows add up to 3");
        shop.beside("in.csv", "Sum,4\n\nitem,net\n");
        assertThat(refusal(body)).contains("there are no totals");
        shop.beside("in.csv", "Sum,3\n\nitem,net\na,1\nb,2\n");
        shop.succeeds(body);
    }

    @Test
    void refusesToCompareAColumnWithItself() {
        assertThat(refusal(footed("a,1\nTotal,1\n", "", "sums: [net]").replace("[sent, sent.footer]", "sent")))
                .contains("nothing says where the totals are");
        for (String inputs : List.of("[sent, sent]", "[sent.footer, sent]")) {
            assertThat(refusal(FOOTED.formatted("", "sums: [net]").replace("[sent, sent.footer]", inputs)))
                    .contains("name the rows first");
        }
    }
}
