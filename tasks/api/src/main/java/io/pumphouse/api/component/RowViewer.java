package io.pumphouse.api.component;

import io.pumphouse.api.rows.Batch;

/** Looks at the rows of a flow while it is debugged. The flow's threads call it. */
public interface RowViewer {
    /** Rows that have reached an input of a node. Both are numbered from 0, in the package's order. */
    void see(int node, int input, Batch rows);

    /** How many rows each source gives at most. */
    long sampleRows();
}
