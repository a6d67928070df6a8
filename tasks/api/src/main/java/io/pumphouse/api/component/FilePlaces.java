package io.pumphouse.api.component;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.Wildcard;
import java.nio.file.Path;

/** Where a run's files really are. A dry run or a test keeps those that it writes aside. */
public interface FilePlaces {
    FilePlaces AS_NAMED = new FilePlaces() {};

    default Path toRead(Path named) {
        return named;
    }

    /** For a file that is written in place. {@link StepContext#stage} sees to the others. */
    default Path toWrite(Path named) {
        return named;
    }

    /** Fails if a listing would miss a file that has been kept aside. */
    default void checkListing(FileStore store, Wildcard pattern) {}
}
