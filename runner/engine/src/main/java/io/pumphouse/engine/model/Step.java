package io.pumphouse.engine.model;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.DataType;
import java.util.Map;
import java.util.function.Function;

/**
 * One step of a package.
 *
 * @param planner gives the plan once the step's variables are known; the same plan each time unless a setting has
 *     {@code ${...}}
 */
public record Step(String name, Location location, Function<Variables, Task.Plan> planner) {
    public static final String ROWS_READ = "rowsRead";
    public static final String ROWS_WRITTEN = "rowsWritten";
    public static final String ROWS_REJECTED = "rowsRejected";
    public static final String ROWS_FILTERED = "rowsFiltered";
    public static final String REPORT = "report";

    /** The outputs that every step has. */
    public static final Map<String, DataType> COMMON_OUTPUTS = Map.of(
            ROWS_READ, DataType.LONG,
            ROWS_WRITTEN, DataType.LONG,
            ROWS_REJECTED, DataType.LONG,
            ROWS_FILTERED, DataType.LONG,
            REPORT, DataType.STRING);
}
