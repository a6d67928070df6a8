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
                  smtp: { url: "mailbox:mail", from: b@example.com }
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
    void eachStepReadsTheFileAsItIsThen() throws IOException {
        project.write("home/in/next/1.csv", "n\n3\n");
        project.write("home/in/next/2.csv", "n\n4\n");
        project.write("home/in/next/1.xml", "<n>5</n>");
        project.write("home/in/next/2.xml", "<n>6</n>");
        Path pack = project.write("turns.yaml", """
                name: turns
                steps:
                  - name: each
                    foreach:
                      items: [1, 2]
                      steps:
                        - { name: csv, ftp: { connection: ftp, move: "next/${item}.csv", to: ., as: now.csv, overwrite: true } }
                        - { name: xml, ftp: { connection: ftp, move: "next/${item}.xml", to: ., as: now.xml, overwrite: true } }
                        - name: load
                          flow:
                            - read: { connection: ftp, file: now.csv }
                            - write: { connection: warehouse, table: sales, create: true }
                        - name: nodes
                          foreach:
                            xml: { connection: ftp, file: now.xml, xpath: /n }
                            as: node
                            steps: [{ name: add, sql: { connection: warehouse, run: "insert into sales values (:node)" } }]
                """);

        Cli result = project.run("run", pack);

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(project.column("select n from sales")).containsExactly("3", "5", "4", "6");
        assertThat(project.folder().resolve("data/spool")).isEmptyDirectory();
    }

    @Test
    void loopsOverTheServersFilesInATransactionAndInParallel() throws IOException {
        project.write("home/in/more.csv", "n\n3\n");
        for (String how : List.of("transaction: true", "parallel: 2")) {
            Cli result = project.run("run", project.write("all.yaml", """
                    name: all
                    steps:
                      - name: each
                        foreach:
                          files: { connection: ftp, match: "*.csv" }
                          %s
                          steps:
                            - name: load
                              flow:
                                - read: { connection: ftp, file: "${item}" }
                                - write: { connection: warehouse, table: sales, create: true }
                    """.formatted(how)));
            assertThat(result.exit()).as(result.err()).isZero();
        }

        assertThat(project.column("select n from sales order by n")).containsExactly("1", "1", "2", "2", "3", "3");
    }

    @Test
    void aReportThatAnotherWorkerWroteComesFromTheHistory() throws IOException {
        project.write("home/in/bad.csv", "n\n1\nx\n");
        Path pack = project.write("report.yaml", """
                name: report
                steps:
                  - name: load
                    optional: true
                    flow:
                      - read: { connection: ftp, file: bad.csv, columns: { n: int } }
                      - write: { connection: warehouse, table: sales, create: true }
                  - { name: lose, after: { load: failure }, files: { delete: "data/reports/*" } }
                  - name: alert
                    after: lose
                    mail: { connection: smtp, to: a@example.com, subject: Failed, attach: "${load.report}" }
                """);

        Cli result = project.run("run", pack);

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(project.folder().resolve("data/reports")).isEmptyDirectory();
        assertThat(project.folder().resolve("mail").toFile().listFiles()[0])
                .content()
                .contains("-load.xlsx", "UEsDB");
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
