package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.app.WorkerProcess;
import io.pumphouse.routes.OutgoingMessage;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wrong passwords, and passwords inside URLs. Each ends in "-secret", which closing a site looks for in its logs. */
class SecretsTest {
    private static final String QUERY = """
            name: %1$s
            triggers: [queue: %2$s.%1$s]
            steps: [{ name: query, sql: { connection: %1$s, run: select 1 / 0 } }]
            """;

    @TempDir
    private Path folder;

    @Test
    void noDatabasePasswordReachesAReplyAFailedCopyOrTheHistory() throws Exception {
        try (Site site = new Site(folder, Site.Layout.SHARED);
                Relay down = Relay.to(site.warehouse)) {
            down.refuse(true);
            String url = site.warehouse.url();
            String inUrl = "?user=" + site.warehouse.user() + "&password=";
            Map<String, String> connections = Map.of(
                    "wrong", "'%s', user: %s, password: wrong-secret".formatted(url, site.warehouse.user()),
                    "wrong_in_url", "'" + url + inUrl + "wrong-secret'",
                    "right_in_url", "'" + url + inUrl + site.warehouse.password() + "'",
                    "bad_option", "'" + url + inUrl + "wrong-secret&sslmode=perhaps'",
                    "bad_escape", "'" + url + inUrl + "100%-secret'",
                    "down", "'" + down.urlOf(site.warehouse) + inUrl + "wrong-secret'");
            for (Map.Entry<String, String> connection : connections.entrySet()) {
                site.moreConnections += connection.getKey() + ": { url: " + connection.getValue() + " }\n";
                site.project.write(
                        "packages/" + connection.getKey() + ".yaml", QUERY.formatted(connection.getKey(), site.name));
            }
            site.launch().awaitReady();

            StringBuilder seen = new StringBuilder();
            for (String connection : connections.keySet()) {
                site.send(site.name + "." + connection, new OutgoingMessage(Map.of(), null, null));
                Cli run = site.project.run("run", connection);
                assertThat(run.exit()).as(run.err()).isOne();
                seen.append(run);
            }
            String reply = site.ask(site.name + ".wrong_in_url", new OutgoingMessage(Map.of(), null, null));
            assertThat(reply).contains("LOGIN_REFUSED");
            Patience.waitFor("every run to have its error")
                    .until(() -> Site.count(site.catalog, "pumphouse_runs where error_message is not null")
                            == 2L * connections.size() + 1);

            seen.append(reply)
                    .append(site.project.run("failed", "--json"))
                    .append(site.project.run("validate", "--connect"))
                    .append(site.catalog.rows("select * from pumphouse_runs"))
                    .append(site.catalog.rows("select * from pumphouse_steps"))
                    .append(site.catalog.rows("select * from pumphouse_package_versions"))
                    .append(site.warehouse.rows("select * from pumphouse_receipts"));
            assertThat(seen).contains("division by zero").doesNotContain("-secret");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "tcp://PLAIN, wrong-secret",
        "tcp://worker:url-secret@PLAIN?password=option-secret, wrong-secret",
        "tcp://TLS?sslEnabled=true&trustStorePath=STORE&trustStorePassword=wrong-secret, broker-secret",
        "tcp://TLS?sslEnabled=true&trustStorePath=STORE&trustStorePassword=100% bad-secret, broker-secret"
    })
    void aWorkerThatCannotReachItsBrokerSaysSoWithoutAPassword(String url, String password) throws Exception {
        try (Site site = new Site(folder, Site.Layout.OWN_CATALOG)) {
            BrokerProcess broker = site.servers.broker();
            site.brokerUrl = url.replace("PLAIN", "127.0.0.1:" + broker.port())
                    .replace("TLS", "127.0.0.1:" + broker.tlsPort())
                    .replace("STORE", broker.trustStore().toString());
            site.brokerPassword = password;
            WorkerProcess worker = site.launch();
            Patience.waitFor("the complaint")
                    .until(() -> worker.log().matches("(?s).*(broker at|broker URL|answers at).*"));
            assertThat(worker.output()).doesNotContain("ready");
            assertThat(worker.log()).contains("broker").doesNotContain("-secret", "\tat ");
        }
    }
}
