package io.pumphouse.engine.run;

import java.nio.file.Path;

/**
 * What the steps of one try at a run share.
 *
 * @param resumed whether an earlier try may have left drafts behind
 * @param waitsOutOutages whether a message stands behind the run, and will start it again
 */
record RunContext(
        RunStart start,
        int attempt,
        String contentHash,
        Runnable confirmWhole,
        RunVariables variables,
        StopSignal stop,
        Path reports,
        boolean resumed,
        boolean waitsOutOutages) {}
