package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pumphouse.app.broker.EmbeddedBroker;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterruptionTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int CONTROL_C = 3;

    @Test
    void controlCUnderTheProgressBarCancelsTheRun(@TempDir Path folder) throws Exception {
        Path script = Path.of("/usr/bin/script");
        assumeTrue(
                Files.isExecutable(script) && System.getProperty("os.name").equals("Linux"),
                "it takes Linux's script to make a terminal");
        Project project = Project.example(folder);
        project.write("packages/endless.yaml", """
                name: endless
                steps:
                  - name: counting
                    sql:
                      connection: warehouse
                      run: with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n
                """);
        // A background job's processes inherit an ignored SIGINT.
        String line = WorkerProcess.command(List.of(), "run", "endless").command().stream()
                .collect(Collectors.joining("' '", "exec env --default-signal=INT '", "'"));
        Path screen = folder.resolve("screen");
        Process terminal = new ProcessBuilder(script.toString(), "-qec", line, "/dev/null")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile())
                .start();
        try {
            await().atMost(PATIENCE).until(() -> new String(Files.readAllBytes(screen), UTF_8).contains("0 rows"));
            terminal.getOutputStream().write(CONTROL_C);
            terminal.getOutputStream().flush();

            assertThat(terminal.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            assertThat(terminal.exitValue()).isEqualTo(3);
            assertThat(project.run("runs").out()).contains("cancelled");
        } finally {
            terminal.descendants().forEach(ProcessHandle::destroyForcibly);
            terminal.destroyForcibly();
        }
    }

    @Test
    void serveWaitsForAnExternalBrokerThatIsDown(@TempDir Path folder) throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        Project project = Project.example(folder);
        Files.writeString(
                project.configuration(),
                Files.readString(project.configuration())
                        .replace(
                                "broker: { port: 0 }",
                                "broker: { url: 'tcp://127.0.0.1:" + port + "', user: u, password: p }"));
        try (WorkerProcess worker = WorkerProcess.start(project.configuration())) {
            await().atMost(PATIENCE).until(() -> worker.log().contains("waiting for the broker"));
            assertThat(worker.output()).isEmpty();

            try (EmbeddedBroker broker =
                    EmbeddedBroker.start(folder.resolve("broker"), "127.0.0.1", port, "u", "p", List.of())) {
                assertThat(worker.awaitReady().output()).contains(":" + broker.port());
            }
        }
    }
}
