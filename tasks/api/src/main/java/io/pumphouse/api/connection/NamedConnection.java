package io.pumphouse.api.connection;

/** An entry under {@code connections} in the configuration. It connects on first use, and threads share it. */
public interface NamedConnection extends AutoCloseable {
    String name();

    @Override
    default void close() {}
}
