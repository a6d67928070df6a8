package io.pumphouse.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;

/** A real SQL Server in a container, which all tests in this JVM share. Without one, the test that asks is skipped. */
public final class TestSqlServer {
    private static final int PORT = 1433;
    private static final String PASSWORD = "Test-secret-1";
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private static @Nullable String address;

    private TestSqlServer() {}

    /** An empty database, whose user may do anything. */
    public static synchronized TestDatabase newDatabase() {
        assumeTrue(Docker.isAvailable(), "no SQL Server to test with: there is no Docker engine");
        assumeTrue("Y".equals(System.getenv("ACCEPT_EULA")), "SQL Server's licence is not accepted: set ACCEPT_EULA=Y");
        if (address == null) {
            GenericContainer<?> container = new GenericContainer<>("mcr.microsoft.com/mssql/server:2022-latest");
            container
                    .withEnv(Map.of("ACCEPT_EULA", "Y", "MSSQL_SA_PASSWORD", PASSWORD))
                    .withExposedPorts(PORT)
                    .start();
            address = container.getHost() + ":" + container.getMappedPort(PORT);
            database(address, "master").await();
        }
        String name = "test_" + DATABASES.incrementAndGet();
        database(address, "master").execute("create database " + name);
        return database(address, name);
    }

    private static TestDatabase database(String server, String name) {
        return new TestDatabase(
                "jdbc:sqlserver://" + server + ";trustServerCertificate=true;databaseName=" + name, "sa", PASSWORD);
    }
}
