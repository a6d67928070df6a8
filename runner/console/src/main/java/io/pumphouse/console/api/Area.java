package io.pumphouse.console.api;

import java.util.List;

/** A family of endpoints. */
public interface Area {
    List<Endpoint<?>> endpoints();

    /** Ends what it has started, once the web server has stopped. */
    default void close() {}
}
