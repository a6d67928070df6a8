package io.pumphouse.engine.gather;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Cause;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.Verdict;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts a message when a period is complete or has changed, and when a deadline falls. Every worker runs one. They
 * agree through load keys, which follow from the history, so a message that is posted twice runs once.
 */
final class GatherFeed implements Feed {
    private static final Logger LOG = LoggerFactory.getLogger(GatherFeed.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);
    // Who is expected can change with no load to tell of it.
    private static final Duration RECHECK = Duration.ofSeconds(30);
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(5);
    private static final String POSTED_PREFIX = "posted ";
    private static final String PERIOD = "gatherPeriod";
    private static final String VERSION = "gatherVersion";
    // The message names it, since the worker that gets it may not yet have read the deadline.
    private static final String STARTED = "gatherPackage";

    private final Gather gather;
    private final GatherHost host;
    private final Clock clock;
    private final Set<String> warnedOf = new HashSet<>();
    private String seen = "";
    private Instant nextCheck = Instant.MIN;
    private Instant nextDeadline = Instant.MIN;

    GatherFeed(Gather gather, GatherHost host, Clock clock) {
        this.gather = gather;
        this.host = host;
        this.clock = clock;
    }

    @Override
    public Duration interval() {
        return INTERVAL;
    }

    @Override
    public void poll() {
        Instant now = clock.instant();
        String mark = gather.loaders().stream().map(host.history()::loadsMark).collect(Collectors.joining(" "));
        if (!mark.equals(seen) || !now.isBefore(nextCheck)) {
            postComplete(arrivals());
            seen = mark;
            nextCheck = now.plus(RECHECK);
        }
        if (!now.isBefore(nextDeadline)) {
            gather.deadline().ifPresent(deadline -> postDue(deadline, now));
        }
    }

    private void postComplete(Arrivals arrivals) {
        Map<String, String> notes = host.notes();
        for (String period : arrivals.loadedPeriods()) {
            String version = arrivals.version(period);
            if (version.equals(notes.get(POSTED_PREFIX + period))) {
                continue;
            }
            Gathering gathering = arrivals.of(period);
            if (gathering.isComplete()) {
                host.post(version, Map.of(PERIOD, period, VERSION, version));
                notePosted(period, version);
            } else if (gathering.state() == Gathering.State.OUTDATED && warnedOf.add(version)) {
                LOG.warn(
                        "{} has run for {}, but now waits again for {}",
                        gather.packageName(),
                        period,
                        gathering.missing());
            }
        }
        for (Arrivals.Unplaced load : arrivals.unplaced()) {
            if (warnedOf.add(load.run())) {
                LOG.warn("run {} is no arrival for {}: {}", load.run(), gather.packageName(), load.reason());
            }
        }
    }

    private void notePosted(String period, String version) {
        host.note(POSTED_PREFIX + period, version);
    }

    /** One message stands for a period's missed times. Its key is the first, which does not depend on who looks. */
    private void postDue(Deadline deadline, Instant now) {
        Map<String, String> notes = host.notes();
        String settled = notes.get(deadline.settledNote());
        if (settled == null) {
            notes.keySet().stream()
                    .filter(name -> name.startsWith(Deadline.SETTLED_PREFIX))
                    .forEach(host::forget);
        }
        Deadline.Passed passed = deadline.between(settled == null ? now : Instant.parse(settled), now);
        passed.firstByPeriod().forEach((period, due) -> {
            if (!notes.containsKey(Deadline.NOTE_PREFIX + period)) {
                host.note(Deadline.NOTE_PREFIX + period, due.toString());
            }
            String started = deadline.packageName();
            if (started != null && !arrivals().of(period).missing().isEmpty()) {
                host.post("deadline@" + due, Map.of(PERIOD, period, STARTED, started));
            }
        });
        noteSettled(deadline, passed.last());
    }

    private void noteSettled(Deadline deadline, Instant time) {
        host.note(deadline.settledNote(), time.toString());
        nextDeadline = deadline.times().next(time).orElse(Instant.MAX);
    }

    /** A message may have waited, so what it says is checked again. A run that it has begun resumes all the same. */
    @Override
    public Verdict deliver(Delivery delivery) {
        String period = delivery.properties().get(PERIOD);
        String version = delivery.properties().get(VERSION);
        String started = delivery.properties().get(STARTED);
        if (period == null) {
            return host.deliver(delivery);
        }
        try {
            if (started != null) {
                return deliverDeadline(delivery, period, started);
            }
            boolean overtaken = !arrivals().version(period).equals(version);
            return host.deliver(with(
                    delivery,
                    Map.of(gather.periods().name(), period),
                    new Cause.Gathered(gather.subject(period), overtaken)));
        } catch (PumphouseException e) {
            LOG.warn("a message on {} waits: {}", delivery.queue(), e.getMessage());
            return new Verdict.Wait(OUTAGE_PAUSE);
        }
    }

    private Verdict deliverDeadline(Delivery delivery, String period, String started) {
        List<String> missing = arrivals().of(period).missing();
        return host.inboxOf(started)
                .deliver(with(
                        delivery,
                        Map.of(gather.periods().name(), period, Deadline.MISSING, String.join(", ", missing)),
                        new Cause.Gathered("deadline of " + gather.subject(period), missing.isEmpty())));
    }

    private static Delivery with(Delivery delivery, Map<String, String> values, Cause cause) {
        Map<String, String> properties = new HashMap<>(delivery.properties());
        properties.keySet().retainAll(Set.of(Delivery.LOAD_KEY));
        return new Delivery(
                delivery.queue(),
                delivery.identity(),
                delivery.count(),
                properties,
                new Delivery.MapBody(new HashMap<>(values)),
                cause);
    }

    private Arrivals arrivals() {
        return new Arrivals(gather, host.history(), clock.instant());
    }
}
