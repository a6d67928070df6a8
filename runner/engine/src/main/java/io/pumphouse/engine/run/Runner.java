package io.pumphouse.engine.run;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.model.DataPackage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Runs packages, on the caller's thread, and records them in the history. */
public final class Runner implements AutoCloseable {
    /** The key under which log lines carry the id of their run. */
    public static final String LOG_RUN = "run";

    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final long CHECK_IN_MILLIS = 1000;

    /** Why a run is being executed. */
    public enum Occasion {
        /** A message has arrived for the first time. An outage leaves the run waiting. */
        FIRST_DELIVERY,
        /** The message has come again. An outage leaves the run waiting. */
        REDELIVERY,
        /** Someone is waiting at the command line, so an outage fails the run. */
        COMMAND
    }

    private final History history;
    private final Path reports;
    private final List<RunListener> listeners;
    private final Map<RunExecution, Instant> active = new ConcurrentHashMap<>();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "run-check-in");
        thread.setDaemon(true);
        return thread;
    });

    private volatile boolean cancelling;

    @SuppressWarnings("FutureReturnValueIgnored")
    public Runner(History history, Path reports, List<RunListener> listeners) {
        this.history = history;
        this.reports = reports;
        this.listeners = List.copyOf(listeners);
        clock.scheduleWithFixedDelay(this::checkIn, CHECK_IN_MILLIS, CHECK_IN_MILLIS, TimeUnit.MILLISECONDS);
    }

    public History history() {
        return history;
    }

    /** Starts a new run for an operator. */
    public Run run(DataPackage pack, Arguments arguments) {
        Run run = history.open(Run.starting(RunStart.of(pack, arguments, RunCause.OPERATOR, null)), pack.source());
        return execute(run, pack, arguments, Occasion.COMMAND);
    }

    /** Carries on with a run that the history holds. One that was recorded as needless does no work. */
    public Run execute(Run run, DataPackage pack, Arguments arguments, Occasion occasion) {
        return execute(run, pack, arguments, occasion, run.cancelRequested() ? cancellation() : null);
    }

    /** Ends the run for this reason at its first step with work left. Work that has committed is still adopted. */
    public Run abandon(Run run, DataPackage pack, Arguments arguments, Occasion occasion, PumphouseException reason) {
        return execute(run, pack, arguments, occasion, reason);
    }

    /** Cancels every run that is executing here, and any that follows. */
    public void cancelAll() {
        cancelling = true;
        active.keySet().forEach(RunExecution::cancel);
    }

    static PumphouseException cancellation() {
        return new PumphouseException(ErrorCode.CANCELLED, null, "the run was cancelled");
    }

    private Run execute(
            Run run,
            DataPackage pack,
            Arguments arguments,
            Occasion occasion,
            @Nullable PumphouseException stopReason) {
        RunContext context = new RunContext(
                run.start(),
                run.attempt(),
                arguments.contentHash(),
                arguments.confirmWhole(),
                new RunVariables(pack, arguments, run.start()),
                new StopSignal(),
                reports,
                occasion == Occasion.REDELIVERY || run.attempt() > 1,
                occasion != Occasion.COMMAND);
        if (stopReason != null) {
            context.stop().stop(stopReason);
        }
        RunExecution execution = new RunExecution(history, listeners, context, run, pack.steps(), arguments);
        active.put(execution, Instant.now());
        if (cancelling) {
            execution.cancel();
        }
        MDC.put(LOG_RUN, run.id());
        try {
            return execution.execute();
        } finally {
            MDC.remove(LOG_RUN);
            active.remove(execution);
        }
    }

    private void checkIn() {
        Instant longAgo = Instant.now().minusMillis(CHECK_IN_MILLIS / 2);
        active.forEach((execution, since) -> {
            try {
                if (since.isBefore(longAgo)) {
                    execution.checkIn();
                }
            } catch (RuntimeException e) {
                LOG.debug("could not record a run's progress", e);
            }
        });
    }

    @Override
    public void close() {
        clock.shutdown();
    }
}
