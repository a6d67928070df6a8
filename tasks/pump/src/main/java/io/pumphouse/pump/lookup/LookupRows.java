package io.pumphouse.pump.lookup;

import io.pumphouse.api.rows.Vector;
import java.util.List;

/** Where one run keeps the rows that it looks in. */
interface LookupRows extends AutoCloseable {
    /** Rows among which are the matches of these keys. */
    Candidates candidatesFor(List<Vector> key, int rows);

    @Override
    void close();
}
