package io.pumphouse.routes.schedule;

import io.pumphouse.api.delivery.Timetables;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;

/** The instants at which a cron line comes due in a zone. */
record Timetable(Cron cron, ZoneId zone) implements Timetables.DueTimes {
    @Override
    public Optional<Instant> next(Instant after) {
        Optional<LocalDateTime> local = cron.next(LocalDateTime.ofInstant(after, zone));
        // While an hour repeats, the local times ahead have already had their turn.
        while (local.isPresent() && !instantOf(local.get()).isAfter(after)) {
            local = cron.next(local.get());
        }
        return local.map(this::instantOf);
    }

    /** The last due time from {@code first}, which is one, up to {@code now}. Bisects, since there may be millions. */
    Instant latest(Instant first, Instant now) {
        Instant latest = first;
        long end = now.getEpochSecond();
        while (latest.getEpochSecond() < end) {
            long middle = (latest.getEpochSecond() + end) / 2;
            Optional<Instant> later = next(Instant.ofEpochSecond(middle)).filter(due -> !due.isAfter(now));
            if (later.isPresent()) {
                latest = later.get();
            } else {
                end = middle;
            }
        }
        return latest;
    }

    /** A skipped local time falls at the end of its gap, and a repeated one at its first occurrence. */
    private Instant instantOf(LocalDateTime local) {
        ZoneOffsetTransition change = zone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(zone).withEarlierOffsetAtOverlap().toInstant();
    }
}
