package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.serve.Server;
import io.pumphouse.engine.config.Configuration;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Loads from the command line, gathered by a worker in this process. */
class GatherTest {
    private static final String GATHER = "loads: load, sender: department, period: period, expect: [sales, hr]";

    private Project project;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        project = new Project(folder);
        project.write("pumphouse.yaml", "broker: { port: 0 }\nhttp: { port: 0 }\n");
        project.write("packages/load.yaml", """
                name: load
                parameters: { department: string, month: string, rows: { type: int, default: 1 } }
                variables: { period: string }
                steps:
                  - { name: find, set: { period: month } }
                  - { name: count, set: { period: "1 / rows > 0 ? period : period" } }
                """);
        project.write("packages/chase.yaml", """
                name: chase
                parameters: { period: string, missing: string }
                steps: [{ name: tell, sql: { connection: warehouse, run: "insert into chased values (:period || ': ' || :missing)" } }]
                """);
        gather(GATHER);
        project.run("sql", "warehouse", "create table gathered (period text); create table chased (note text)");
    }

    @Test
    void startsOnceWhenAllHaveLoadedAndAgainAfterACorrection() {
        load("Sales", "2026-02");
        load("hr", "2026-02");
        load("sales", "2026-03");
        assertThat(project.run("run", "load", "--set", "department=hr", "--set", "month=2026-03", "--set", "rows=0")
                        .exit())
                .isOne();
        assertThat(standing("2026-02")).isEqualTo("ready: sales arrived, hr arrived");
        serving(() -> {
            awaitRows("gathered", "2026-02");
            assertThat(standing("2026-03")).isEqualTo("waiting: sales arrived, hr missing");
            load("hr", "2026-03");
            awaitRows("gathered", "2026-02", "2026-03");
            load("sales", "2026-02");
            awaitRows("gathered", "2026-02", "2026-03", "2026-02");
        });
        assertThat(standing("2026-02")).isEqualTo("gathered: sales arrived, hr arrived");
    }

    @Test
    void theDeadlineNamesWhoIsMissingThoughNobodyHasSent() throws IOException {
        project.run(
                "sql",
                "warehouse",
                "create table departments as select 'sales' as code, '2026-01' as since"
                        + " union all select 'hr', '2026-01' union all select 'new', '2026-09'");
        gather("""
                loads: load, sender: department, period: period,
                  expect: { connection: warehouse, query: "select code from departments where since <= :period" },
                  deadline: { cron: "* * * * * *", period: "'2026-03'", package: chase }""");
        serving(() -> {
            awaitChased("2026-03: sales, hr");
            load("sales", "2026-03");
            load("guest", "2026-03");
            awaitChased("2026-03: hr");
        });
        assertThat(standing("2026-03")).isEqualTo("waiting: sales arrived late, hr late, guest unexpected");
        assertThat(project.column("select period from gathered")).isEmpty();
    }

    @Test
    void anUndoneLoadNoLongerCounts() throws IOException {
        project.write("packages/one.csv", "net\n1\n");
        project.write("packages/load.yaml", """
                name: load
                parameters: { department: string, month: string }
                variables: { period: { type: string, value: "${month}" } }
                steps:
                  - name: load
                    flow:
                      - read: { file: one.csv }
                      - write: { connection: warehouse, table: net, mode: replace, scope: { department: "${department}" }, create: true }
                """);
        load("sales", "2026-03");
        String first = load("hr", "2026-03");
        String correction = load("hr", "2026-03");
        serving(() -> {
            awaitRows("gathered", "2026-03");
            assertThat(project.run("undo", correction).exit()).isZero();
            awaitRows("gathered", "2026-03", "2026-03");
            await().until(() -> standing("2026-03").startsWith("gathered"));
            assertThat(project.run("undo", first).exit()).isZero();
            Cli dry = project.run("run", "load", "--dry-run", "--set", "department=hr", "--set", "month=2026-03");
            assertThat(dry.exit()).as(dry.err()).isZero();
            assertThat(standing("2026-03")).isEqualTo("outdated: sales arrived, hr missing");
            load("hr", "2026-03");
            awaitRows("gathered", "2026-03", "2026-03", "2026-03");
        });
    }

    @Test
    void aLoadWithNoPeriodIsListedAndOldPeriodsCanBeLeftOut() throws IOException {
        gather(GATHER + ", since: 2026-02");
        load("sales", "");
        load("sales", "2026-01");
        load("sales", "2026-02");
        JsonNode shown = project.run("arrivals", "--json").json().at("/gathers/0");
        assertThat(shown.get("periods").findValuesAsString("period")).containsExactly("2026-02");
        assertThat(shown.at("/unplaced/0/reason").asString()).contains("'period' is empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            loads: laod, sender: department, period: period, expect: [a] | did you mean 'load'
            loads: load, sender: departmnet, period: period, expect: [a] | did you mean 'department'
            loads: load, sender: department, period: month, expect: [a]  | gives 'month' to the package 'consolidate'
            loads: load, sender: department, period: period, expect: []  | 'expect' must say who sends
            loads: consolidate, sender: period, period: period, expect: [a] | cannot wait for itself
            loads: load, sender: department, period: period, expect: [a], deadline: { cron: "@daily", period: due, package: load } | gives 'period' to the package 'load'
            """)
    void faultySettingsAreRefused(String settings, String problem) throws IOException {
        gather(settings);
        assertThat(project.run("validate", "consolidate").err()).contains("consolidate.yaml:3:", problem);
    }

    private void gather(String settings) throws IOException {
        project.write("packages/consolidate.yaml", """
                name: consolidate
                parameters: { period: string }
                triggers: [{ gather: { %s } }]
                steps: [{ name: note, sql: { connection: warehouse, run: "insert into gathered values (:period)" } }]
                """.formatted(settings));
    }

    private String load(String department, String month) {
        Cli result =
                project.run("run", "load", "--json", "--set", "department=" + department, "--set", "month=" + month);
        assertThat(result.exit()).as(result.err()).isZero();
        return result.json().get("run").asString();
    }

    private String standing(String period) {
        JsonNode shown = project.run("arrivals", "consolidate", "--period", period, "--json")
                .json()
                .at("/gathers/0/periods/0");
        return shown.get("senders")
                .valueStream()
                .map(sender -> sender.get("sender").asString() + " "
                        + sender.get("status").asString())
                .collect(Collectors.joining(", ", shown.get("status").asString() + ": ", ""));
    }

    private void serving(Runnable work) {
        try (Installation installation =
                new Installation(Configuration.find(project.configuration(), null, Map.of()))) {
            Server server = Server.start(installation);
            try {
                work.run();
            } finally {
                server.close();
            }
        }
    }

    private void awaitRows(String table, String... rows) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThat(project.column("select * from " + table)).containsExactly(rows));
    }

    private void awaitChased(String note) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThat(project.column("select note from chased")).contains(note));
    }
}
