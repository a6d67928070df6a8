package io.pumphouse.api.delivery;

import io.pumphouse.api.settings.Name;
import java.time.Instant;
import java.util.Optional;

/** Reads cron lines. The trigger type that does so offers it to the others. */
public interface Timetables {
    @FunctionalInterface
    interface DueTimes {
        Optional<Instant> next(Instant after);
    }

    /** Fails at the name's location if the line or the zone is faulty, or the line never comes due. */
    DueTimes dueTimes(Name cron, Name zone);
}
