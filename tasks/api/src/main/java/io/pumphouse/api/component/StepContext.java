package io.pumphouse.api.component;

import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.rows.RejectedRow;
import java.nio.file.Path;
import java.util.Optional;

/** What a running step can use. Safe to call from any of the step's threads. */
public interface StepContext {
    Variables variables();

    /**
     * The step's transaction on a database that its plan {@code writes()}. Empty if an earlier attempt has already
     * committed this step there, in which case the step must leave that database alone.
     */
    Optional<DatabaseSession> session(Database database);

    /** A file to write in place of {@code target}. It is renamed when the step commits, and deleted if it fails. */
    Path stage(Path target);

    RowCounts counts();

    /** Keeps a rejected row for the step's report. */
    void report(RejectedRow row);
}
