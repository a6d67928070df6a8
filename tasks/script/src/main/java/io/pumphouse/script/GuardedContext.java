package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.EvaluatorException;

/** A Rhino context that sees no Java class, and stops a script that is cancelled or takes too much time or memory. */
final class GuardedContext extends Context {
    private static final ContextFactory FACTORY = new ContextFactory();
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 10_000;
    private static final double FULL_HEAP = 0.75;

    private final Duration timeLimit;
    private boolean timing;
    private long started;
    private @Nullable Stop stop;

    /** An error, since a script can catch no error. */
    static final class Stop extends Error {
        private static final long serialVersionUID = 1L;

        final ErrorCode code;
        final EvaluatorException place = here();

        Stop(ErrorCode code, String problem) {
            super(problem);
            this.code = code;
        }
    }

    GuardedContext(Duration timeLimit) {
        super(FACTORY);
        this.timeLimit = timeLimit;
        setLanguageVersion(VERSION_ECMASCRIPT);
        setClassShutter(name -> false);
        setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
        // So that a script gives the same result on every machine.
        setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        setLocale(Locale.ROOT);
    }

    /** Marks the line that is running. */
    static EvaluatorException here() {
        return reportRuntimeError("");
    }

    /** Closing the result leaves it. */
    Context enterHere() {
        return FACTORY.enterContext(this);
    }

    /** The clock starts at the next check, which most calls never reach. */
    void resetClock() {
        timing = false;
    }

    /** A {@code finally} block can swallow what was thrown, so the first stop is kept. */
    void rethrowStop() {
        if (stop != null) {
            throw stop;
        }
    }

    /** Stops the script if it is cancelled or overdue. */
    void check() {
        if (!timing) {
            timing = true;
            started = System.nanoTime();
        }
        if (stop == null) {
            stop = reasonToStop();
        }
        rethrowStop();
    }

    @Override
    protected void observeInstructionCount(int count) {
        if (stop == null && isHeapFull()) {
            stop = outOfMemory();
        }
        check();
    }

    private @Nullable Stop reasonToStop() {
        if (Thread.currentThread().isInterrupted()) {
            return new Stop(ErrorCode.INTERRUPTED, "the script was interrupted");
        }
        if ((System.nanoTime() - started) / 1_000_000 > timeLimit.toMillis()) {
            return new Stop(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the script ran past its time limit; look for an endless loop, or raise 'timeLimit'");
        }
        return null;
    }

    static Stop outOfMemory() {
        return new Stop(
                ErrorCode.LIMIT_EXCEEDED,
                "memory ran short while the script was running; make it keep less, or give Java more, as in PUMPHOUSE_JAVA_OPTS=-Xmx2g");
    }

    /** Stops a script before the heap is gone, when other runs would fail with it. */
    private static boolean isHeapFull() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 2
                || !isOldSpaceFull(FULL_HEAP + 0.1)) {
            return false;
        }
        System.gc();
        return isOldSpaceFull(FULL_HEAP);
    }

    private static boolean isOldSpaceFull(double share) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            // Only the space for long-lived objects has a threshold.
            if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
                return pool.getUsage().getUsed() > share * pool.getUsage().getMax();
            }
        }
        return false;
    }
}
