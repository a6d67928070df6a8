package io.pumphouse.testkit;

/** One way of running PostgreSQL. Closing it removes its data. */
interface PostgresServer extends AutoCloseable {
    String USER = "pumphouse";
    String PASSWORD = "test-secret";

    String host();

    void start();

    void stop();

    @Override
    void close();
}
