package io.pumphouse.api.rows;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that could not be loaded.
 *
 * @param problems at least one
 * @param values the row as the rejecting node received it, in the order of {@code columns}
 */
public record RejectedRow(List<Problem> problems, List<String> columns, List<@Nullable String> values) {
    public record Problem(ErrorCode code, Location.InData location, String text) {
        public PumphouseException toException() {
            return new PumphouseException(code, location, text);
        }
    }
}
