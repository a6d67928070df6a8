package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Each log, given a run whose one step fails with awkward text. */
class LogsTest {
    private static final InetAddress HERE = InetAddress.getLoopbackAddress();

    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        project = Project.example(folder);
        project.write("packages/job.yaml", """
                name: job
                steps:
                  - name: work
                    sql: { connection: warehouse, run: "select * from \\"<a>\\n&b\\"" }
                """);
    }

    @Test
    void filesHoldOneEntryForEachEventOfEveryRun() throws Exception {
        logTo("text: 'logs/{date}.log'", "jsonLines: logs/runs.jsonl", "xml: logs/runs.xml");
        Cli first = project.run("run", "job", "--json");
        project.run("run", "job");

        Path logs = project.folder().resolve("logs");
        try (Stream<Path> files =
                Files.list(logs).filter(file -> file.toString().matches(".*/[\\d-]{10}\\.log"))) {
            assertThat(Files.readAllLines(files.sorted().findFirst().orElseThrow())
                            .get(0))
                    .contains(
                            " ERROR taskFailed run=" + first.json().get("run").asString(),
                            "package=job step=work",
                            "&b");
        }
        assertThat(Files.readAllLines(logs.resolve("runs.jsonl")))
                .map(line -> JsonMapper.shared().readTree(line).get("message").asString())
                .hasSize(2)
                .first()
                .isEqualTo(first.json().at("/steps/0/error/message").asString());
        assertThat(XPathFactory.newDefaultInstance()
                        .newXPath()
                        .evaluate(
                                "count(/log/entry[@step = 'work'][contains(., '<a>')])",
                                new InputSource(logs.resolve("runs.xml").toUri().toString())))
                .isEqualTo("2");
    }

    @Test
    void aTableKeepsTheFailureOfAStepThatRolledBack() throws IOException {
        logTo("table: { connection: warehouse, table: run_log }");
        project.run("run", "job");

        assertThat(project.column("select level || ' ' || event || ' ' || package || ' ' || step from run_log"))
                .containsExactly("ERROR taskFailed job work");
    }

    @Test
    void syslogGetsItOverUdpAndTcp() throws IOException {
        try (DatagramSocket udp = new DatagramSocket(0, HERE);
                ServerSocket tcp = new ServerSocket(0, 1, HERE)) {
            udp.setSoTimeout(30_000);
            tcp.setSoTimeout(30_000);
            logTo(
                    "syslog: { host: 127.0.0.1, port: " + udp.getLocalPort() + " }",
                    "syslog: { host: 127.0.0.1, protocol: tcp, facility: 16, port: " + tcp.getLocalPort() + " }");
            project.run("run", "job");

            DatagramPacket packet = new DatagramPacket(new byte[9000], 9000);
            udp.receive(packet);
            assertThat(new String(packet.getData(), 0, packet.getLength(), UTF_8))
                    .matches("<11>1 \\S+Z - pumphouse \\d+ taskFailed - run=.*&b.*");
            try (Socket sender = tcp.accept()) {
                String[] frame = new String(sender.getInputStream().readAllBytes(), UTF_8).split(" ", 2);
                assertThat(frame[1]).startsWith("<131>1 ").hasSize(Integer.parseInt(frame[0]));
            }
        }
    }

    @Test
    void aCollectorGetsLogRecords() throws IOException {
        List<String> received = new CopyOnWriteArrayList<>();
        HttpServer collector = HttpServer.create(new InetSocketAddress(HERE, 0), 0);
        collector.createContext("/v1/logs", exchange -> {
            received.add(exchange.getRequestHeaders().getFirst("Authorization"));
            received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, -1);
        });
        collector.start();
        try {
            logTo("openTelemetry: { headers: { Authorization: token }, url: 'http://127.0.0.1:"
                    + collector.getAddress().getPort() + "/v1/logs' }");
            project.run("run", "job");
        } finally {
            collector.stop(0);
        }

        assertThat(received.get(0)).isEqualTo("token");
        JsonNode record = JsonMapper.shared().readTree(received.get(1)).at("/resourceLogs/0/scopeLogs/0/logRecords/0");
        assertThat(record.get("severityNumber").asInt()).isEqualTo(17);
        assertThat(record.at("/body/stringValue").asString()).contains("&b");
        assertThat(record.get("attributes").toString())
                .contains("{\"key\":\"pumphouse.step\",\"value\":{\"stringValue\":\"work\"}}");
    }

    @Test
    void aLogThatCannotBeWrittenSaysSoAndSparesTheRun() throws IOException {
        project.write(
                "packages/job.yaml",
                "name: job\nsteps: [{ name: work, sql: { connection: warehouse, run: select 1 } }]");
        project.write("pumphouse.yaml", "logs: [{ text: packages/job.yaml/runs.log }]");

        Cli result = project.run("run", "job");

        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("the 'text' log has missed");
    }

    @Test
    void aMisspeltLogIsAnErrorInTheConfiguration() throws IOException {
        project.write("pumphouse.yaml", "logs:\n  - jsonline: runs.jsonl");

        assertThat(project.run("runs").err()).contains("pumphouse.yaml:2:5", "did you mean 'jsonLines'");
    }

    private void logTo(String... logs) throws IOException {
        project.write(
                "pumphouse.yaml",
                "logs:\n"
                        + Arrays.stream(logs)
                                .map(log -> "  - " + log + "\n    events: [taskFailed]\n")
                                .collect(Collectors.joining()));
    }
}
