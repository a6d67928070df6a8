package io.pumphouse.api.delivery;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * When an input came, and from whom. Of two loads that replace the same rows, the later arrival stands.
 *
 * @param time its digits below the millisecond only tell the order of arrivals
 * @param sender in words, such as {@code broker user erp}; null if nobody vouches for one
 */
public record Arrival(Instant time, @Nullable String sender) {
    public static Arrival now(@Nullable String sender) {
        return new Arrival(Instant.now(), sender);
    }

    /** The time as databases keep it: nanoseconds since 1970. */
    public static long nanos(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }

    public static Instant ofNanos(long nanos) {
        return Instant.EPOCH.plusNanos(nanos);
    }
}
