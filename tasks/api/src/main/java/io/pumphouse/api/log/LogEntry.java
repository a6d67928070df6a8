package io.pumphouse.api.log;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import java.time.Instant;
import java.util.Map;

/**
 * One thing that happened in a run.
 *
 * @param details the run, package, step, status, counts and so on, each a String or a Long, in a fixed order
 */
public record LogEntry(Instant time, Level level, String event, String message, Map<String, Object> details) {
    public enum Level {
        INFO,
        WARN,
        ERROR
    }

    /** The details that an entry may have, and their types. */
    public static final Schema DETAILS = Schema.of(
            new Column("run", DataType.STRING),
            new Column("package", DataType.STRING),
            new Column("step", DataType.STRING),
            new Column("round", DataType.STRING),
            new Column("status", DataType.STRING),
            new Column("code", DataType.STRING),
            new Column("rowsRead", DataType.LONG),
            new Column("rowsWritten", DataType.LONG),
            new Column("rowsRejected", DataType.LONG));
}
