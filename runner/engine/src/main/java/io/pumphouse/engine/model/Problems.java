package io.pumphouse.engine.model;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Gathers all that is wrong with a package, so that one pass reports it. */
final class Problems {
    private final Map<String, PumphouseException> byMessage = new LinkedHashMap<>();

    /** Does the work, and places a failure that has no location of its own. */
    static <T> T at(Location location, Supplier<T> work) {
        try {
            return work.get();
        } catch (PumphouseException e) {
            throw e.orAt(location);
        }
    }

    void add(ErrorCode code, Location location, String problem) {
        add(new PumphouseException(code, location, problem));
    }

    void add(PumphouseException problem) {
        byMessage.putIfAbsent(
                String.valueOf(problem.getMessage()),
                new PumphouseException(problem.code(), problem.location(), problem.problem(), problem.getCause()));
        for (Throwable further : problem.getSuppressed()) {
            if (further instanceof PumphouseException ours) {
                add(ours);
            }
        }
    }

    /** The work's result, or nothing if it met a problem. */
    <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (PumphouseException e) {
            add(e);
            return Optional.empty();
        }
    }

    void check(Runnable check) {
        try {
            check.run();
        } catch (PumphouseException e) {
            add(e);
        }
    }

    /** Throws the first problem in the file, with the others as its suppressed exceptions. */
    void throwIfAny() {
        List<PumphouseException> all = byMessage.values().stream()
                .sorted(Comparator.comparingInt(
                        problem -> problem.location() instanceof Location.InText text ? text.line() : 0))
                .toList();
        if (!all.isEmpty()) {
            all.stream().skip(1).forEach(all.get(0)::addSuppressed);
            throw all.get(0);
        }
    }
}
