package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.Cli;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** What the tests of the operator's API do again and again. */
record Operating(Login login) {
    String start(String packageName, Map<String, String> values) {
        return login.post("/api/packages/" + packageName + "/runs", values)
                .json()
                .get("run")
                .asString();
    }

    String upload(String packageName, String query, String content) {
        return login.post("/api/packages/" + packageName + "/runs?" + query, content)
                .json()
                .get("run")
                .asString();
    }

    JsonNode until(String run, String status) {
        return patiently()
                .until(
                        () -> login.get("/api/runs/" + run).json(),
                        view -> view.at("/summary/status").asString().equals(status));
    }

    List<String> runs(String query) {
        return login.get("/api/runs?" + query).json().get("runs").findValuesAsString("run");
    }

    JsonNode queue(String name) {
        return login.get("/api/queues")
                .json()
                .get("queues")
                .valueStream()
                .filter(queue -> queue.get("queue").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> failed() {
        return login.get("/api/failed").json().findValuesAsString("run");
    }

    void sql(String statement) {
        Cli result = login.console().project().run("sql", "warehouse", statement);
        assertThat(result.exit()).as(result.err()).isZero();
    }

    void send(String queue, String setting) {
        Cli result = login.console().project().run("send", queue, "--set", setting);
        assertThat(result.exit()).as(result.err()).isZero();
    }

    static ConditionFactory patiently() {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(30));
    }
}
