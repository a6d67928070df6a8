package io.pumphouse.engine.gather;

import io.pumphouse.api.delivery.Timetables;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.expression.CompiledExpression;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a gather's periods come due.
 *
 * @param line the cron line and its zone
 * @param packageName what to start when anyone is missing
 */
record Deadline(
        String line,
        Timetables.DueTimes times,
        ZoneId zone,
        CompiledExpression period,
        Periods periods,
        @Nullable String packageName) {
    static final String DUE = "due";
    static final String MISSING = "missing";

    /** Starts the name of the note of when a period first came due. */
    static final String NOTE_PREFIX = "due ";

    /** Starts the name of the note of the time up to which deadlines have been dealt with. */
    static final String SETTLED_PREFIX = "settled ";

    private static final int MOST_TIMES_AT_ONCE = 100_000;

    /** The first time in a stretch for each period that counts, and the last time of all. */
    record Passed(Map<String, Instant> firstByPeriod, Instant last) {}

    /** It holds the line, so that changing the line starts afresh. */
    String settledNote() {
        return SETTLED_PREFIX + line;
    }

    String periodAt(Instant due) {
        Value local = new Value(DataType.TIMESTAMP, LocalDateTime.ofInstant(due, zone));
        Value value = period.evaluate(name -> local);
        // DATEADD gives a timestamp, whose time of day is only the deadline's.
        return periods.spell(
                value.boxed() instanceof LocalDateTime time && periods.type().kind() == DataType.Kind.DATE
                        ? new Value(DataType.DATE, time.toLocalDate())
                        : value);
    }

    Passed between(Instant after, Instant until) {
        Map<String, Instant> firstByPeriod = new LinkedHashMap<>();
        Instant last = after;
        for (int i = 0; i < MOST_TIMES_AT_ONCE; i++) {
            Optional<Instant> next = times.next(last).filter(due -> !due.isAfter(until));
            if (next.isEmpty()) {
                break;
            }
            last = next.get();
            firstByPeriod.putIfAbsent(periodAt(last), last);
        }
        firstByPeriod.keySet().removeIf(due -> !periods.counts(due));
        return new Passed(firstByPeriod, last);
    }
}
