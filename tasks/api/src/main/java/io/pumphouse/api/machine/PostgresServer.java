package io.pumphouse.api.machine;

/** One way of running PostgreSQL. Closing it removes its data. */
public interface PostgresServer extends AutoCloseable {
    String USER = "pumphouse";

    String host();

    void start();

    void stop();

    @Override
    void close();
}
