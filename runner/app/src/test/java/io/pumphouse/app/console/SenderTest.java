package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.Cli;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.User;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SenderTest {
    private static final String UPLOAD = "/api/sender/uploads?fileName=counts.csv";
    private static ServedConsole console;

    @BeforeAll
    static void addPackages() throws IOException {
        console = ServedConsole.shared();
        console.project().write("inbox/sender-private.csv", "salary\nprivate-value\n");
        String counts = """
                name: %s
                parameters: { file: { type: file }, team: string }
                triggers: [{ http: {} }]
                steps:
                  - name: load
                    flow:
                      - read: { file: "${file}", columns: { n: int } }
                      - derive: { team: "@team" }
                      - write: { connection: warehouse, table: sender_counts, create: true, stamp: true }
                """;
        console.addPackage("sender-counts", counts.formatted("sender-counts"));
        console.addPackage("sender-private", counts.formatted("sender-private") + """
                  - name: private
                    flow:
                      - read: { connection: inbox, file: sender-private.csv, columns: { salary: int } }
                      - write: { connection: warehouse, table: sender_private, create: true }
                """);
    }

    private static Login sender(String name, String pack, Map<String, String> parameters) {
        return console.login(new User("sender-" + name, Role.SENDER, List.of(pack), parameters));
    }

    private static Login team(String team) {
        return sender(team, "sender-counts", Map.of("team", team));
    }

    private static JsonNode outcome(Login sender) {
        return await().atMost(Duration.ofSeconds(30))
                .until(
                        () -> sender.get("/api/sender").json().at("/uploads/0"),
                        upload -> !upload.get("status").asString().matches("waiting|running"));
    }

    private static List<String> loadedFor(String team) {
        return console.project().column("select n from sender_counts where team = '" + team + "'");
    }

    @Test
    void theSameFileLoadsOnceUnlessTheSenderInsists() {
        Login sender = team("twice");
        sender.post(UPLOAD, "n\n7\n").json();
        assertThat(sender.post(UPLOAD, "n\n7\n").json().get("repeated").asBoolean())
                .isTrue();
        assertThat(outcome(sender).get("rowsLoaded").asInt()).isOne();
        assertThat(loadedFor("twice")).containsExactly("7");

        sender.post(UPLOAD + "&again=true", "n\n7\n").json();
        outcome(sender);
        assertThat(loadedFor("twice")).containsExactly("7", "7");
    }

    @Test
    void aReportIsForItsOwnSenderAlone() {
        Login sender = team("owner");
        sender.post(UPLOAD, "n\n1\nmany\n").json();
        JsonNode upload = outcome(sender);
        String report = reportOf(upload);

        assertThat(upload.get("problem").asString()).contains("many");
        assertThat(sender.get(report)
                        .response()
                        .headers()
                        .firstValue("Content-Disposition")
                        .orElseThrow())
                .endsWith("counts-report.xlsx");
        Login other = team("other");
        other.get(report).assertRefused(404, "no such report");
        assertThat(other.get("/api/sender").json().get("uploads")).isEmpty();

        console.installation()
                .catalog()
                .accounts()
                .update(new User(sender.name(), Role.SENDER, List.of("sender-counts"), Map.of("team", "moved")));
        sender.get(report).assertRefused(404, "no such report");
    }

    @Test
    void aReportThatIsSentBackLoadsOnlyItsRowsAndOnlyForItsOwner() throws IOException {
        console.addPackage("sender-mends", """
                name: sender-mends
                parameters: { file: { type: file }, team: string }
                triggers: [{ queue: { name: sender.mends } }]
                steps:
                  - name: load
                    maxErrors: 5
                    flow:
                      - read: { file: "${file}" }
                      - lookup: { connection: warehouse, table: sender_known, match: { n: n }, take: [word] }
                      - write: { connection: warehouse, table: sender_words, create: true }
                """);
        console.project()
                .run(
                        "sql",
                        "warehouse",
                        "create table sender_known (n text, word text); insert into sender_known values ('1', 'one')");
        Login sender = sender("mender", "sender-mends", Map.of("team", "a"));
        sender.post(UPLOAD, "n\n1\n2\n").json();
        JsonNode first = outcome(sender);
        assertThat(List.of(
                        first.get("rowsLoaded").asInt(),
                        first.get("rowsRejected").asInt()))
                .containsExactly(1, 1);
        byte[] report = sender.get(reportOf(first)).response().body();
        console.project().run("sql", "warehouse", "insert into sender_known values ('2', 'two')");

        Login other = sender("meddler", "sender-mends", Map.of("team", "b"));
        other.post("/api/sender/uploads?fileName=report.xlsx", report).json();
        assertThat(outcome(other).get("status").asString()).isEqualTo("failed");
        sender.post("/api/sender/uploads?fileName=report.xlsx", report).json();
        assertThat(outcome(sender).get("rowsLoaded").asInt()).isOne();
        assertThat(console.project().column("select word from sender_words")).containsExactlyInAnyOrder("one", "two");
    }

    @Test
    void anUndoneFileIsShownSoAndMayBeSentAgain() {
        Login sender = team("undone");
        sender.post(UPLOAD, "n\n3\n").json();
        Cli undo = console.project().run("undo", outcome(sender).get("run").asString());

        assertThat(outcome(sender).get("undone").asBoolean())
                .as(undo.out() + undo.err())
                .isTrue();
        assertThat(sender.post(UPLOAD, "n\n3\n").json().get("repeated").asBoolean())
                .isFalse();
        outcome(sender);
        assertThat(loadedFor("undone")).containsExactly("3");
    }

    private static String reportOf(JsonNode upload) {
        return "/api/sender/uploads/" + upload.get("id").asString() + "/reports/"
                + upload.at("/reports/0").asString();
    }

    @Test
    void aFailureInOtherDataIsNotShown() {
        Login sender = sender("curious", "sender-private", Map.of("team", "curious"));
        sender.post(UPLOAD, "n\n1\n").json();
        JsonNode upload = outcome(sender);

        assertThat(console.installation()
                        .catalog()
                        .get(upload.get("run").asString())
                        .error()
                        .message())
                .contains("private-value");
        assertThat(upload.get("status").asString()).isEqualTo("failed");
        assertThat(upload.toString()).doesNotContain("private");

        sender.post("/api/sender/uploads?fileName=sender-private.csv", "n\n2\n").json();
        assertThat(outcome(sender).toString()).contains("failed").doesNotContain("private-value");
    }

    @Test
    void aSenderSetsOnlyWhatItsLoginAsksFor() {
        assertThat(form(sender("asked", "sender-counts", Map.of("team", User.ASKED)), "team", "chosen")
                        .status())
                .isEqualTo(200);
        Login fixed = team("fixed");
        form(fixed, "team", "other").assertRefused(403, "may not set 'team'");
        form(fixed, "file", "other.csv").assertRefused(403, "may not set 'file'");
        fixed.post(UPLOAD + "&team=other", "n\n1\n").assertRefused(400, "'team' is not known");
        fixed.post("/api/sender/uploads", "").assertRefused(400, "holds no file");
        form(sender("unset", "sender-counts", Map.of()), "team", "other").assertRefused(409, "gives 'team' no value");
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(loadedFor("chosen")).containsExactly("5"));
    }

    private static Login.Answer form(Login sender, String name, String value) {
        String body = """
                --b
                Content-Disposition: form-data; name="%s"

                %s
                --b
                Content-Disposition: form-data; name="upload"; filename="counts.csv"

                n
                5
                --b--
                """.formatted(name, value).replace("\n", "\r\n");
        return Login.send(Login.request(console.url("/api/sender/uploads"), "POST", body)
                .header("Authorization", "Bearer " + sender.token())
                .header("Content-Type", "multipart/form-data; boundary=b"));
    }
}
