package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Inbox;
import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.api.settings.Name;
import io.pumphouse.catalog.Catalog;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.PackageSource;
import io.pumphouse.engine.run.Runner;
import io.pumphouse.worker.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.ftpserver.ftplet.FtpException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs whose files lie on an FTP server, with a real worker and database. */
class RemoteFilesTest {
    private static final String PACKAGE = """
            name: sales
            parameters:
              file: { type: file, connection: ftp }
            steps:
              - name: load
                flow:
                  - read: ${file}
                  - write: { connection: warehouse, table: sales, create: true }
            """;

    private Project project;
    private LoopbackFtp server;
    private int port;
    private Engine engine;
    private Runner runner;
    private Inbox inbox;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, FtpException {
        project = new Project(folder);
        project.write("home/in/sales.csv", "n\n1\n2\n");
        server = startServer(folder.resolve("home"));
        project.write("pumphouse.yaml", """
                connections:
                  ftp: { url: "ftp://127.0.0.1:%d/in", user: loader, password: "a+b" }
                  warehouse: jdbc:sqlite:warehouse.db
                  ops: jdbc:sqlite:ops.db
                """.formatted(port));
        engine = new Engine(Configuration.find(project.configuration(), null, Map.of()));
        runner = engine.newRunner(new Catalog(database("ops")), List.of());
        DataPackage pack = engine.compiler().compile(PackageSource.read(project.write("packages/sales.yaml", PACKAGE)));
        inbox = new Worker(engine, runner).inbox(() -> pack);
    }

    @AfterEach
    void stop() {
        runner.close();
        engine.close();
        server.close();
    }

    @Test
    void aMessageWaitsOutAnOutageAndLeavesNoCopy() throws FtpException {
        server.close();
        assertThat(inbox.deliver(naming("sales.csv", 1))).isInstanceOf(Verdict.Wait.class);
        server = startServer(project.folder().resolve("home"));

        assertThat(inbox.deliver(naming("sales.csv", 1))).isInstanceOf(Verdict.Acknowledge.class);
        assertThat(project.column("select n from sales")).containsExactly("1", "2");
        assertThat(project.folder().resolve("data/spool")).isEmptyDirectory();
    }

    @Test
    void aRedeliveryWhoseWorkHasCommittedSucceedsThoughTheFileHasGone() throws IOException {
        inbox.deliver(naming("sales.csv", 1));
        Cli forget = project.run(
                "sql",
                "ops",
                "update pumphouse_runs set status = 'running', finished = null; delete from pumphouse_steps");
        assertThat(forget.exit()).as(forget.err()).isZero();
        Files.delete(project.folder().resolve("home/in/sales.csv"));

        assertThat(inbox.deliver(naming("sales.csv", 2))).isInstanceOf(Verdict.Acknowledge.class);
        assertThat(project.column("select n from sales")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource({"absent.csv, FILE_NOT_FOUND", "../sales.csv, PATH_OUTSIDE_FOLDER"})
    void aBadPathFailsItsMessage(String path, ErrorCode code) {
        assertThat(inbox.deliver(naming(path, 1)))
                .isInstanceOfSatisfying(
                        Verdict.Reject.class,
                        reject -> assertThat(reject.code()).isEqualTo(code));
    }

    @Test
    void aPackageReadsFromTheServerAndWritesToIt() throws IOException {
        String copy =
                "name: %s\nsteps:\n- name: copy\n  flow:\n  - read: { connection: ftp, file: sales.csv }\n  - write: %s\n";
        Path down = project.write("down.yaml", copy.formatted("down", "copy.csv"));
        Path up = project.write("up.yaml", copy.formatted("up", "{ connection: ftp, file: out/copy.csv }"));

        assertThat(project.run("run", down).exit()).isZero();
        assertThat(project.folder().resolve("copy.csv")).content().containsIgnoringNewLines("n12");
        assertThat(project.run("run", up).exit()).isZero();
        assertThat(project.run("run", up).exit()).isZero();
        Path sent = project.folder().resolve("home/in/out/copy.csv");
        assertThat(sent).hasSameBinaryContentAs(project.folder().resolve("copy.csv"));
        assertThat(project.folder().resolve("home/in/out").toFile().list()).containsExactly("copy.csv");
        assertThat(project.folder().resolve("data/spool")).isEmptyDirectory();
    }

    @Test
    void aTablesMemoFileIsFetchedFromBesideIt() throws IOException {
        ByteBuffer table = ByteBuffer.allocate(76).order(ByteOrder.LITTLE_ENDIAN);
        table.putInt(0x0101_7C83).putInt(1).putChar((char) 65).putChar((char) 11);
        table.put(32, (byte) 'n').put(43, (byte) 'M').put(48, (byte) 10).put(64, "\r          1".getBytes(US_ASCII));
        Files.write(project.folder().resolve("home/in/sales.dbf"), table.array());
        project.write("home/in/SALES.DBT", "\0".repeat(512) + "a memo\u001A");

        assertThat(inbox.deliver(naming("sales.dbf", 1))).isInstanceOf(Verdict.Acknowledge.class);
        assertThat(project.column("select n from sales")).containsExactly("a memo");
        assertThat(project.folder().resolve("data/spool")).isEmptyDirectory();
    }

    private Delivery naming(String path, int count) {
        return new Delivery("q", "message", count, Map.of("file", path), new Delivery.JsonBody(""));
    }

    private Database database(String name) {
        return engine.connections().get(new Name(name, Location.named("test")), Database.class);
    }

    private LoopbackFtp startServer(Path home) throws FtpException {
        LoopbackFtp started = LoopbackFtp.start(home, port);
        port = started.port();
        return started;
    }
}
