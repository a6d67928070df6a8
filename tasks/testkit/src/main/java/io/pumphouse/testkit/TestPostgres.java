package io.pumphouse.testkit;

import io.pumphouse.api.machine.InstalledPostgres;
import io.pumphouse.api.machine.Machine;
import io.pumphouse.api.machine.PostgresServer;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/**
 * A real PostgreSQL: in a container where there is a Docker engine, else from the installed binaries. With neither, the
 * test that asks for it is skipped.
 */
public final class TestPostgres implements AutoCloseable {
    static final String PASSWORD = "test-secret";

    private static @Nullable TestPostgres shared;

    private final PostgresServer server;
    private final int port;
    private final AtomicInteger databases = new AtomicInteger();

    private TestPostgres(PostgresServer server, int port) {
        this.server = server;
        this.port = port;
    }

    /** The server that all tests in this JVM share. Do not stop it. */
    public static synchronized TestPostgres shared() {
        if (shared == null) {
            shared = startPrivate();
        }
        return shared;
    }

    /** A running server of the caller's own, for tests of outages. */
    public static TestPostgres startPrivate() {
        int port = Machine.freePort();
        PostgresServer server = Docker.isAvailable() ? new ContainerPostgres(port) : installed(port);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.start();
        return new TestPostgres(server, port);
    }

    /** An empty database, whose user is a superuser. */
    public TestDatabase newDatabase() {
        String name = "test_" + databases.incrementAndGet();
        database("postgres").execute("create database " + name);
        return database(name);
    }

    /** Ends every session and stops listening. The data stays. */
    public void stop() {
        server.stop();
    }

    /** Starts again on the same port, and returns once it accepts connections. */
    public void start() {
        server.start();
    }

    @Override
    public void close() {
        server.close();
    }

    private TestDatabase database(String name) {
        String url = "jdbc:postgresql://" + server.host() + ":" + port + "/" + name;
        return new TestDatabase(url, PostgresServer.USER, PASSWORD);
    }

    private static PostgresServer installed(int port) {
        Path binaries = InstalledPostgres.findBinaries()
                .orElseGet(() -> Assumptions.abort("no PostgreSQL to test with: there is no Docker engine, and no"
                        + " initdb on the PATH, under pg_config --bindir or in /usr/lib/postgresql"));
        return new InstalledPostgres(binaries, port, PASSWORD);
    }
}
