package io.pumphouse.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.testkit.TestDatabase;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.tools.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2, through a copy of its driver in a drivers folder. */
class PlainJdbcTest extends DatabaseContract {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    @TempDir
    static Path folder;

    private static Server h2;

    @BeforeAll
    static void startServer() throws IOException, SQLException, URISyntaxException {
        Path jar = Path.of(
                Server.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Files.copy(jar, Files.createDirectory(folder.resolve("drivers")).resolve("h2.jar"));
        System.setProperty("h2.bindAddress", "127.0.0.1");
        h2 = Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
    }

    @AfterAll
    static void stopServer() {
        h2.stop();
    }

    @Override
    TestDatabase newDatabase() {
        String url = "jdbc:h2:tcp://127.0.0.1:" + h2.getPort() + "/mem:test" + DATABASES.incrementAndGet();
        return new TestDatabase(url + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=30000", "sa", "test-secret");
    }

    @Override
    Path configurationFolder() {
        return folder;
    }

    @Test
    void refusesWhatAWideDecimalWouldRound() {
        server.execute("create table t (a numeric)");

        assertThat(loadIsolating("t", 0, 0, rows("1", "1.5"))).containsExactly(1);
    }

    @Test
    void saysWhereADriverGoesAndHidesThePassword() {
        server.execute("create table t (a int)");
        fails(ErrorCode.BAD_SETTING, "drivers", () -> open(server.settings(), folder.resolve("elsewhere")));
        for (String url : List.of("jdbc:unknown:x;password=secret", server.url())) {
            try (JdbcDatabase wrong = open(new TestDatabase(url, "sa", "wrong-secret").settings(), folder)) {
                fails(ErrorCode.LOGIN_REFUSED, "connection 'warehouse'", wrong::tables);
            }
        }
    }
}
