package io.pumphouse.console.access;

import io.pumphouse.console.HttpProblem;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Slows the guessing of passwords. After a few wrong ones, each doubles the wait before the next. The wait falls on the
 * address, so that a stranger elsewhere cannot lock a user out.
 */
final class Guesses {
    private static final int FREE_FOR_A_NAME = 5;
    private static final int FREE_FOR_AN_ADDRESS = 30;
    private static final int MOST_DOUBLINGS = 9;
    private static final int MOST_AT_ONCE = 8;
    private static final int LONGEST_NAME = 64;
    private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

    private record Misses(int count, Instant last) {}

    private final InstantSource clock;
    private final Map<String, Misses> misses = new HashMap<>();
    private final Semaphore places = new Semaphore(MOST_AT_ONCE);

    Guesses(InstantSource clock) {
        this.clock = clock;
    }

    <T> Optional<T> attempt(String name, String address, Supplier<Optional<T>> check) {
        if (!places.tryAcquire()) {
            throw HttpProblem.unavailable("many people are logging in just now; try again shortly");
        }
        try {
            String pair = address + " " + name.substring(0, Math.min(name.length(), LONGEST_NAME));
            charge(pair, address);
            Optional<T> found = check.get();
            if (found.isPresent()) {
                refund(pair, address);
            }
            return found;
        } finally {
            places.release();
        }
    }

    /** Counts the guess as a miss before it is checked, so that guessing in parallel gains nothing. */
    private synchronized void charge(String pair, String address) {
        Instant now = clock.instant();
        misses.values().removeIf(old -> old.last().plus(FORGOTTEN_AFTER).isBefore(now));
        long wait = Math.max(secondsLeft(pair, FREE_FOR_A_NAME, now), secondsLeft(address, FREE_FOR_AN_ADDRESS, now));
        if (wait > 0) {
            throw new HttpProblem(
                    429, "TOO_MANY_GUESSES", "too many passwords were wrong; try again in " + wait + " s");
        }
        for (String key : new String[] {pair, address}) {
            misses.merge(key, new Misses(1, now), (old, one) -> new Misses(old.count() + 1, now));
        }
    }

    private synchronized void refund(String pair, String address) {
        misses.remove(pair);
        misses.computeIfPresent(address, (key, old) -> new Misses(old.count() - 1, old.last()));
    }

    private long secondsLeft(String key, int free, Instant now) {
        Misses known = misses.get(key);
        if (known == null || known.count() < free) {
            return 0;
        }
        return (2L << Math.min(known.count() - free, MOST_DOUBLINGS))
                - Duration.between(known.last(), now).toSeconds();
    }
}
