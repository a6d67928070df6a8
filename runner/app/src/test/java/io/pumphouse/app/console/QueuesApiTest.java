package io.pumphouse.app.console;

import static io.pumphouse.app.console.Operating.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Project;
import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class QueuesApiTest {
    private static final String PACKAGE = """
            name: qa
            parameters: { n: { type: int, default: 0 } }
            triggers:
              - queue: qa.in
              - schedule: { cron: "0 3 29 2 *", zone: UTC }
            steps: [{ name: note, sql: { connection: warehouse, run: "insert into qa_rows values (:n)" } }]
            """;

    @Test
    void aPauseHoldsOnEveryWorkerAndAcrossARestart(@TempDir Path folder) throws IOException {
        Project first = Project.example(folder.resolve("first"));
        String common =
                "catalog: { connection: ops }\nhttp: { port: 0 }\nconnections:\n  ops: { url: 'jdbc:sqlite:%s' }\n  warehouse: { url: 'jdbc:sqlite:%s' }\n"
                        .formatted(folder.resolve("ops.db"), folder.resolve("warehouse.db"));
        Files.delete(first.folder().resolve("packages/monthly-expenses.yaml"));
        first.write("packages/qa.yaml", PACKAGE);
        first.write("pumphouse.yaml", common + "broker: { port: 0, user: both, password: of-the-workers }\n");
        try (ServedConsole one = new ServedConsole(first)) {
            Login login = one.login(Role.OPERATOR);
            Operating operator = new Operating(login);
            operator.sql("create table qa_rows (n int)");
            String port =
                    Files.readString(first.folder().resolve("data/broker-port")).strip();
            Project second = new Project(folder.resolve("second"));
            second.write("packages/qa.yaml", PACKAGE);
            second.write(
                    "pumphouse.yaml",
                    common + "broker: { url: 'tcp://127.0.0.1:" + port + "', user: both, password: of-the-workers }\n");

            try (ServedConsole other = new ServedConsole(second)) {
                assertThat(login.post("/api/queues/qa.in/pause", "").status()).isEqualTo(204);
                patiently().until(() -> !other.listensOn("qa.in"));
                operator.send("qa.in", "n=1");
            }
            try (ServedConsole restarted = new ServedConsole(second)) {
                assertThat(restarted.listensOn("qa.in")).isFalse();
                JsonNode held = operator.queue("qa.in");
                assertThat(held.get("depth").asInt()).isEqualTo(1);
                assertThat(held.get("oldestWaiting").isNull()).isFalse();
                assertThat(held.at("/paused/by").asString()).isEqualTo(login.name());
                assertThat(operator.runs("")).isEmpty();

                restarted.login(Role.OPERATOR).post("/api/queues/qa.in/resume", "");
                patiently().until(() -> operator.runs("status=succeeded").size() == 1 && one.listensOn("qa.in"));
                assertThat(first.column("select n from qa_rows")).containsExactly("1");
            }
        }
    }

    @Test
    void failedMessagesAreReplayedOrDismissed() throws IOException {
        ServedConsole console = ServedConsole.shared();
        console.addPackage("qa", PACKAGE);
        Login login = console.login(Role.OPERATOR, "qa");
        Operating operator = new Operating(login);
        operator.send("qa.in", "n=1");
        operator.send("qa.in", "n=2");
        List<String> failed = patiently().until(operator::failed, runs -> runs.size() == 2);
        String messages = "/api/queues/qa.in/failed/";
        assertThat(operator.queue("qa.in").get("failed").asInt()).isEqualTo(2);
        assertThat(operator.queue("pumphouse.schedule.qa").get("nextDue").asString())
                .endsWith("-02-29T03:00:00Z");

        Login stranger = console.login(Role.OPERATOR, "elsewhere");
        assertThat(new Operating(stranger).failed()).isEmpty();
        assertThat(stranger.get("/api/queues").json().get("queues")).isEmpty();
        stranger.post(messages + failed.get(0) + "/replay", "").assertRefused(403, "may not touch");
        stranger.post("/api/queues/qa.in/pause", "").assertRefused(403, "may not touch");
        login.post("/api/queues/none/pause", "").assertRefused(404, "no trigger");

        operator.sql("create table qa_rows (n int)");
        assertThat(login.post(messages + failed.get(0) + "/dismiss", "").status())
                .isEqualTo(204);
        assertThat(login.post(messages + failed.get(1) + "/replay", "").status())
                .isEqualTo(204);
        patiently().until(() -> operator.failed().isEmpty());
        assertThat(console.project().column("select n from qa_rows")).containsExactly("2");
        assertThat(operator.runs("open=true")).isEmpty();
    }

    @Test
    void aPausedDropLetsItsRunGoOnAndLeavesNewFilesAlone() throws IOException {
        ServedConsole console = ServedConsole.shared();
        console.addPackage("qa-drop", """
                name: qa-drop
                parameters: { file: file, rounds: long }
                variables: { n: { type: long, value: 0 } }
                triggers: [{ drop: { connection: drops, pattern: "qa-{rounds}.txt", ready: rename, poll: 20ms } }]
                steps: [{ name: spin, for: { while: n < rounds, steps: [{ name: count, set: { n: n + 1 } }] } }]
                """);
        Login login = console.login(Role.OPERATOR, "qa-drop");
        Operating operator = new Operating(login);
        String queue = "/api/queues/"
                + login.get("/api/queues").json().at("/queues/0/queue").asString();
        Path drops = console.project().folder().resolve("drops");
        Files.move(console.project().write("endless", "x"), drops.resolve("qa-1000000000000.txt"));
        String endless = patiently()
                .until(() -> operator.runs("status=running"), runs -> !runs.isEmpty())
                .get(0);

        assertThat(login.post(queue + "/pause", "").status()).isEqualTo(204);
        Path waiting = Files.move(console.project().write("short", "y"), drops.resolve("qa-1.txt"));
        operator.until(endless, "running");
        login.post("/api/runs/" + endless + "/cancel", "").json();
        operator.until(endless, "cancelled");
        assertThat(waiting).exists();

        login.post(queue + "/resume", "");
        patiently().until(() -> operator.runs("status=succeeded&text=qa-1.txt").size() == 1);
    }
}
