package io.pumphouse.api.connection;

/** A password that the configuration holds, so that a package need only name it. */
public record Secret(String name, String password) implements NamedConnection {
    @Override
    public String toString() {
        return name;
    }
}
