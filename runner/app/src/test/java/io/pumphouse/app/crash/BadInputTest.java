package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.routes.OutgoingMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Input that must fail in plain sight, and leave yesterday's rows alone. */
class BadInputTest {
    private static final String REPLACE = """
            name: stock
            parameters:
              file: { type: file, connection: inbox }
            triggers:
              - queue: stock
              - drop: { connection: drops, pattern: "stock/*.csv", ready: rename, poll: 200ms }
            steps:
              - name: load
                maxErrors: 2
                flow:
                  - read: { file: "${file}" }
                  - write: { connection: warehouse, table: stock, mode: replace }
            """;

    private static Site site;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException {
        site = new Site(folder, Site.Layout.EMBEDDED);
        site.warehouse.execute(
                "create table stock (item text, quantity int); insert into stock values ('yesterday', 1)");
        site.project.write("packages/stock.yaml", REPLACE);
        site.launch().awaitReady();
    }

    @AfterEach
    void theOldRowsAreStillThere() {
        assertThat(site.warehouse.column("select item from stock")).containsExactly("yesterday");
    }

    @AfterAll
    static void close() {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void oneRejectTooManyCommitsNothingAndIsReportedAsAFailureWithItsRows() throws IOException {
        site.project.write("inbox/bad.csv", "item,quantity\ntea,1\nrice,two\nsalt,three\noil,four\n");
        Cli sent = site.project.run("send", "stock", "--set", "file=bad.csv", "--wait", "--json");

        assertThat(sent.exit()).isOne();
        assertThat(sent.json().get("status").asString()).isEqualTo("failed");
        JsonNode step = sent.json().at("/steps/0");
        assertThat(step.get("rowsWritten").asInt()).isZero();
        assertThat(step.get("rowsRejected").asInt()).isEqualTo(3);
        Path report = site.project
                .folder()
                .resolve("data/reports/" + sent.json().get("run").asString() + "-load.jsonl");
        assertThat(Files.readAllLines(report))
                .satisfiesExactly(
                        line -> assertThat(line).contains("rice", "two", ":3"),
                        line -> assertThat(line).contains("salt", "three", ":4"),
                        line -> assertThat(line).contains("oil", "four", ":5"));
    }

    @Test
    void anEmptyDropReplacesNothingAndIsReported() throws IOException {
        site.project.write("drops/stock/empty.csv", "");
        Patience.waitFor("the drop to fail")
                .untilAsserted(() -> assertThat(site.dropped("failed")).contains("empty.csv", "empty.csv.report.txt"));
    }

    @Test
    void anUnreadableMessageIsParkedWithItsReasonAndTheNextRuns() {
        assertThat(site.ask(site.ordered, new OutgoingMessage(Map.of("nonsense", "1"), null, null)))
                .contains("failed");
        assertThat(site.ask(site.ordered, site.byPath("next", 10))).contains("succeeded");
        assertThat(site.project.run("failed", site.ordered, "--json").out()).contains("nonsense");
        assertThat(site.ledger.compareWith(site.warehouse)).isEqualTo(Ledger.Difference.NONE);
    }
}
