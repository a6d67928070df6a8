package io.pumphouse.api.report;

import io.pumphouse.api.rows.CellVector.CellKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the owner of a file is told of its rejected rows.
 *
 * @param advice what happened and what to do next, in plain words
 * @param ticket names the load, so that the report is known again if it comes back; the engine's own text
 * @param parts one for each set of columns
 */
public record Report(String advice, String ticket, List<Part> parts) {
    /** The heading of the column of problems. No file that a person made has it. */
    public static final String PROBLEMS_HEADING = "What to mend (noted by Pumphouse)";

    public record Part(String source, List<String> columns, List<Row> rows) {}

    /** {@code cells} are fewer or more than the columns if that is the row's fault. */
    public record Row(@Nullable String sheet, long number, List<Cell> cells, List<Note> notes) {}

    public record Cell(@Nullable String text, CellKind kind) {}

    /** {@code cell} is the position of the cell at fault, or -1. */
    public record Note(int cell, String words) {}
}
