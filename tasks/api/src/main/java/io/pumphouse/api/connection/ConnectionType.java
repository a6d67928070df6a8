package io.pumphouse.api.connection;

import io.pumphouse.api.settings.Name;
import java.nio.file.Path;
import java.util.List;

/** Makes the connections whose URL it knows. Found by {@link java.util.ServiceLoader}. */
public interface ConnectionType {
    /** How its URLs start, such as {@code jdbc:postgresql:}. */
    List<String> prefixes();

    /** Checks the settings but does not connect. A relative path in the URL starts at {@code base}. */
    NamedConnection create(Name name, ConnectionSettings settings, Path base);
}
