package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DebugTest {
    static final String PACKAGE = """
            name: %s
            parameters: { file: file }
            variables: { total: { type: long, value: 0 } }
            steps:
              - name: load
                flow:
                  - read: { file: "${file}", columns: { n: int } }
                  - filter: n > 1
                  - write: { connection: warehouse, table: %1$s, create: true }
              - name: count
                set: { total: load.rowsWritten * 10 }
              - name: last
                check: total >= 0
            """;
    static final String ROWS = "n,note\n1,one\n2,<b>two</b>\n3,\n4,four\n";

    private final ServedConsole console = ServedConsole.shared();
    private final Login author = console.login(Role.DESIGNER);

    @Test
    void stopsBeforeAStepAndShowsValuesAndRows() throws IOException {
        String session = start("debugged", Map.of("commit", true, "breakpoints", List.of("count")));

        JsonNode paused = until(
                session + "?watches=load.rowsRead%2B1%0Anope",
                state -> state.at("/paused/path").asString("").equals("count"));
        assertThat(paused.at("/paused/watches/0/value").asString()).isEqualTo("5");
        assertThat(paused.at("/paused/watches/1/problem").asString()).contains("nope");
        assertThat(author.get(session + "/rows?step=load&node=2&input=0").json().get("rows"))
                .hasToString("[[\"2\",\"<b>two</b>\"],[\"3\",null],[\"4\",\"four\"]]");

        author.post(session + "/resume", Map.of("oneStep", true));
        JsonNode stepped =
                until(session, state -> state.at("/paused/path").asString("").equals("last"));
        assertThat(stepped.at("/paused/values").toString())
                .contains("\"name\":\"total\",\"type\":\"long\",\"value\":\"30\"");

        author.post(session + "/resume", Map.of());
        JsonNode run = author.get("/api/runs/" + outcome(session).get("run").asString())
                .json();
        assertThat(run.at("/summary/status").asString()).isEqualTo("succeeded");
        assertThat(run.at("/summary/trigger").asString()).isEqualTo("debugger");
        assertThat(run.get("sender").asString()).isEqualTo("console user " + author.name());
        assertThat(console.project().column("select count(*) from debugged")).containsExactly("3");
    }

    @Test
    void aSampleCommitsNothing() throws IOException {
        JsonNode outcome = outcome(start("sampled", Map.of("sampleRows", 2)));

        assertThat(outcome.at("/steps/0/rowsRead").asInt()).isEqualTo(2);
        assertThat(outcome.at("/tables/0/rowsWritten").asInt()).isEqualTo(1);
        assertThat(console.project()
                        .run("sql", "warehouse", "select * from sampled")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void aPausedRunIsItsAuthorsAloneAndCanBeStopped() throws IOException {
        String session = start("stopped", Map.of("commit", true, "breakpoints", List.of("load")));
        until(session, state -> state.get("paused").isObject());

        console.login(Role.DESIGNER).get(session).assertRefused(404, "of yours");
        author.call("DELETE", session, "");

        assertThat(outcome(session).get("status").asString()).isEqualTo("cancelled");
        assertThat(console.project()
                        .run("sql", "warehouse", "select * from stopped")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void aSampleCannotBeCommittedNorAPathLeaveItsConnection() throws IOException {
        console.addPackage("guarded", PACKAGE.formatted("guarded"));

        author.post("/api/debug/packages/guarded", Map.of("commit", true, "sampleRows", 5))
                .assertRefused(400, "never committed");
        assertThat(author.post(
                                "/api/debug/packages/guarded",
                                Map.of(
                                        "parameters",
                                        Map.of(
                                                "file",
                                                console.project()
                                                        .configuration()
                                                        .toString())))
                        .text())
                .contains("PATH_OUTSIDE_FOLDER");
    }

    @Test
    void aMissingPackageNamesNoOtherToALimitedUser() {
        Login.Answer answer =
                console.login(Role.DESIGNER, "monthly-expense").get("/api/debug/packages/monthly-expense");

        answer.assertRefused(404, "not in the packages folder");
        assertThat(answer.text()).doesNotContain("monthly-expenses");
    }

    private String start(String name, Map<String, Object> options) throws IOException {
        console.addPackage(name, PACKAGE.formatted(name));
        Map<String, Object> request = new HashMap<>(options);
        request.put(
                "sample",
                author.post("/api/samples?fileName=rows.csv", ROWS)
                        .json()
                        .get("sample")
                        .asString());
        return "/api/debug/sessions/"
                + author.post("/api/debug/packages/" + name, request)
                        .json()
                        .get("session")
                        .asString();
    }

    private JsonNode outcome(String session) {
        return until(session, state -> state.get("outcome").isObject()).get("outcome");
    }

    private JsonNode until(String path, Predicate<JsonNode> wanted) {
        return await().atMost(Duration.ofSeconds(30))
                .until(() -> author.get(path).json(), wanted);
    }
}
