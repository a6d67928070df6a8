package io.pumphouse.api.component;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Value;
import java.util.Optional;

/** The values that a running step can read. They do not change while it runs. */
public interface Variables {
    /** The value of a variable that the step's {@link Scope} lists. */
    Value get(String name);

    /** The file behind a parameter of type {@code file}, whose value is the file's name. */
    default Optional<LocalFile> file(String name) {
        return Optional.empty();
    }
}
