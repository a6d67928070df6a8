package io.pumphouse.engine.run;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.model.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try at a run: its steps in order, from the first that has not succeeded, with a checkpoint after each. */
final class RunExecution {
    private final History history;
    private final List<RunListener> listeners;
    private final RunContext context;
    private final Run run;
    private final List<Step> steps;
    private final Arguments arguments;
    private final List<StepRecord> records = new ArrayList<>();
    private final BitSet unsaved = new BitSet();
    private @Nullable StepExecution current;
    private int position;

    RunExecution(
            History history,
            List<RunListener> listeners,
            RunContext context,
            Run run,
            List<Step> steps,
            Arguments arguments) {
        this.history = history;
        this.listeners = listeners;
        this.context = context;
        this.run = run;
        this.steps = steps;
        this.arguments = arguments;
        for (Step step : steps) {
            records.add(run.steps().stream()
                    .filter(done -> done.name().equals(step.name()) && done.status() == Status.SUCCEEDED)
                    .findFirst()
                    .orElseGet(() -> StepRecord.notRun(step.name(), Status.WAITING)));
        }
        unsaved.set(0, steps.size());
    }

    /** Returns the run as the history then has it, which is a rival's outcome if a rival ended it first. */
    Run execute() {
        if (run.status().hasEnded()) {
            keepAttachment();
            listeners.forEach(listener -> listener.runStopped(run));
            return run;
        }
        if (arguments.problem().isPresent()) {
            return end(RunError.of(arguments.problem().get()));
        }
        for (int index = 0; index < steps.size(); index++) {
            if (records.get(index).status() != Status.SUCCEEDED) {
                try {
                    executeStep(index);
                } catch (PumphouseException outage) {
                    return stop(Status.WAITING, RunError.of(outage));
                }
                RunError error = records.get(index).error();
                if (error != null) {
                    return end(error);
                }
                // The last step's checkpoint goes with the end of the run.
                if (index < steps.size() - 1 && !save(run)) {
                    return history.get(run.id());
                }
            }
            context.variables().addOutputs(records.get(index));
        }
        return stop(Status.SUCCEEDED, null);
    }

    /** Shows the running step in the history, and stops it if the run has been cancelled or ended elsewhere. */
    void checkIn() {
        synchronized (this) {
            if (current == null) {
                return;
            }
            set(position, current.progress());
            save(run);
        }
        Run stored = history.get(run.id());
        if (stored.cancelRequested() || stored.status().hasEnded()) {
            cancel();
        }
    }

    void cancel() {
        context.stop().stop(Runner.cancellation());
    }

    private void executeStep(int index) {
        StepExecution execution = new StepExecution(context, steps.get(index));
        synchronized (this) {
            current = execution;
            position = index;
        }
        String name = steps.get(index).name();
        listeners.forEach(listener -> listener.stepStarted(run, name, execution.counts()));
        StepRecord outcome = StepRecord.notRun(name, Status.WAITING);
        try {
            outcome = execution.execute();
        } finally {
            synchronized (this) {
                current = null;
                set(index, outcome);
            }
            listeners.forEach(listener -> listener.stepEnded(run, records.get(index)));
        }
    }

    private Run end(RunError error) {
        for (int index = 0; index < records.size(); index++) {
            if (records.get(index).status() == Status.WAITING) {
                set(index, StepRecord.notRun(records.get(index).name(), Status.SKIPPED));
            }
        }
        keepAttachment();
        return stop(error.status(), error);
    }

    private void keepAttachment() {
        arguments.attachment().ifPresent(file -> history.keepAttachment(run.id(), file));
    }

    private Run stop(Status status, @Nullable RunError error) {
        Run stopped = run.withSteps(records).stopped(status, error);
        if (!save(stopped)) {
            return history.get(run.id());
        }
        listeners.forEach(listener -> listener.runStopped(stopped));
        return stopped;
    }

    private synchronized void set(int index, StepRecord step) {
        records.set(index, step);
        unsaved.set(index);
    }

    private synchronized boolean save(Run state) {
        boolean saved = history.save(
                state.withSteps(records),
                unsaved.stream().mapToObj(records::get).toList());
        unsaved.clear();
        return saved;
    }
}
