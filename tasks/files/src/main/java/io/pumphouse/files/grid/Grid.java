package io.pumphouse.files.grid;

import io.pumphouse.api.rows.Origin;
import java.util.List;

/** The rows of a text file or sheet, before anything is known of its header. Rows with no values are left out. */
public interface Grid extends AutoCloseable {
    Origin origin();

    /** Whether a row spells out its empty cells too, so that one with too few or too many is faulty. */
    boolean countsFields();

    /** Adds the next rows, perhaps none, to {@code cells}, which is empty. Returns false if no more follow them. */
    boolean fill(Cells cells);

    /** The ranges of merged cells. Finding them may take a further pass over the file. */
    default List<Range> merged() {
        return List.of();
    }

    /** The share read so far, from 0 to 1. */
    double progress();

    @Override
    void close();
}
