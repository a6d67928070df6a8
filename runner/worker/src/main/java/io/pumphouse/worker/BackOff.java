package io.pumphouse.worker;

import java.time.Duration;

/** The pause before trying again after an outage: it doubles each time, up to a limit, until something works. */
final class BackOff {
    private static final long FIRST_MILLIS = 250;
    private static final long LONGEST_MILLIS = 15_000;

    private long millis = FIRST_MILLIS;

    synchronized Duration next() {
        Duration pause = Duration.ofMillis(millis);
        millis = Math.min(LONGEST_MILLIS, millis * 2);
        return pause;
    }

    synchronized void reset() {
        millis = FIRST_MILLIS;
    }
}
