package io.pumphouse.routes.schedule;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.Timetables;
import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.api.delivery.TriggerHost;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.delivery.TriggerType;
import io.pumphouse.api.delivery.TriggerValues;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Runs the package at the times that a cron line names. */
public final class ScheduleTrigger implements TriggerType<ScheduleTrigger.Settings>, Timetables {
    public record Settings(
            @Doc("When to run: five fields as in Unix cron, or six with seconds first.") @Shorthand
            Name cron,

            @Doc("The time zone that the cron line is read in.") @Default("UTC")
            Name zone,

            @Doc("What becomes of a time that comes due while the last run is still going.") @Default("wait")
            Overlap overlap,

            @Doc("Tells two schedules of one package apart.") @Nullable
            String name,

            @Doc("Values for the package's parameters.") Map<String, String> set) {}

    public enum Overlap {
        /** Runs afterwards, once for all the times that came due meanwhile. */
        WAIT,
        SKIP
    }

    private record Prepared(String queue, Schedule schedule, Clock clock) implements Trigger {
        @Override
        public int concurrency() {
            return 1;
        }

        @Override
        public String describe() {
            return schedule.timetable().cron().text() + " in "
                    + schedule.timetable().zone();
        }

        @Override
        public Optional<Instant> nextDue() {
            return schedule.timetable().next(clock.instant());
        }

        @Override
        public Optional<Feed> feed(TriggerHost host) {
            return Optional.of(new ScheduleFeed(schedule, host, clock));
        }
    }

    private final Clock clock;

    public ScheduleTrigger() {
        this(Clock.systemUTC());
    }

    public ScheduleTrigger(Clock clock) {
        this.clock = clock;
    }

    @Override
    public String name() {
        return "schedule";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Trigger prepare(Settings settings, TriggerScope scope) {
        String name = requireNonNullElse(settings.name(), scope.packageName());
        String queue = Trigger.ownQueue(name(), settings.name() == null ? name : scope.packageName() + "." + name);
        if (!scope.isFirstToWant(queue)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    "the package has two schedules called '" + name + "'; give this one a 'name' of its own");
        }
        Timetable timetable = dueTimes(settings.cron(), settings.zone());
        TriggerValues.check(
                scope.parameters(),
                settings.set(),
                missing -> "add 'set: { " + missing.name() + ": VALUE }' to the schedule, or give it a default");
        return new Prepared(queue, new Schedule(name, timetable, settings.overlap(), settings.set()), clock);
    }

    @Override
    public Timetable dueTimes(Name cron, Name zone) {
        Timetable timetable = new Timetable(Cron.parse(cron), zone(zone));
        if (timetable.next(clock.instant()).isEmpty()) {
            throw Cron.bad(cron, "never comes due; name a day that its months have, or L for the last one");
        }
        return timetable;
    }

    private static ZoneId zone(Name zone) {
        try {
            return ZoneId.of(zone.text());
        } catch (DateTimeException unknown) {
            String mend = Names.nearest(zone.text(), new TreeSet<>(ZoneId.getAvailableZoneIds()))
                    .filter(nearest -> nearest.contains("/"))
                    .map(nearest -> "did you mean '" + nearest + "'?")
                    .orElse("use a name such as Europe/London or America/New_York");
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    zone.location(),
                    RowErrors.quote(zone.text()) + " is not a time zone; " + mend);
        }
    }
}
