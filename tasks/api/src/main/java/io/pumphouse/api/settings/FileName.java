package io.pumphouse.api.settings;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import org.jspecify.annotations.Nullable;

/** A file named by a setting. Run-time values in the name cannot lead out of the folder that the package fixed. */
@FunctionalInterface
public interface FileName {
    /** @param store the connection that the name is relative to; if null, the package's folder */
    LocalFile locate(Variables variables, @Nullable FileStore store);
}
