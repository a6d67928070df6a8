package io.pumphouse.api.phase;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes rows through {@link Phases}, and does as their statuses say. */
class PhaseDriver implements Transform.Operator {
    private static final int MOST_REPEATS = 10_000_000;

    final Phases phases;
    final Counts counts;
    private final TargetRow target;
    private final int batchRows;
    private @Nullable SourceRow held;
    private boolean started;
    private boolean stopped;

    static final class Counts implements PhasedPlan.Progress {
        private long read;
        private long written;
        private long rejected;

        @Override
        public long read() {
            return read;
        }

        @Override
        public long written() {
            return written;
        }

        @Override
        public long rejected() {
            return rejected;
        }
    }

    PhaseDriver(Phases phases, TargetRow target, Counts counts, int batchRows) {
        this.phases = phases;
        this.target = target;
        this.counts = counts;
        this.batchRows = batchRows;
    }

    @Override
    public Schema schema() {
        return target.schema();
    }

    @Override
    public void accept(Batch batch, Output output) {
        start(output);
        SourceRow source = new SourceRow(batch, 0);
        target.follow(source);
        RowErrors errors = new RowErrors();
        int leftOut = 0;
        for (int row = 0; row < batch.size(); row++) {
            source.moveTo(batch, row);
            if (stopped || (!take(source, errors, output) && !errors.has(row))) {
                leftOut++;
            }
        }
        output.filtered(leftOut);
        if (!errors.isEmpty()) {
            output.reject(batch, errors);
        }
        handOn(output);
    }

    @Override
    public void finish(Output output) {
        start(output);
        target.follow(held);
        withoutSource(() -> phases.postSource(target), output);
        handOn(output);
        if (counts.written % batchRows != 0) {
            phases.batchComplete(target);
        }
        if (!(this instanceof Watching)) {
            phases.pumpComplete();
        }
    }

    @Override
    public void close() {
        phases.close();
    }

    private void start(Output output) {
        if (!started) {
            started = true;
            withoutSource(() -> phases.preSource(target), output);
            handOn(output);
        }
    }

    private void withoutSource(Supplier<RowStatus> phase, Output output) {
        RowStatus status;
        int repeats = 0;
        do {
            status = phase.get();
            RowStatus.Failure failure = status.failure();
            if (failure != null) {
                throw new PumphouseException(failure.code(), null, failure.problem());
            }
            if (status.action() == RowStatus.Action.WRITE) {
                target.settle();
            }
        } while (obey(status, repeats++, output));
    }

    /** Returns whether the row led to any being written. */
    private boolean take(SourceRow source, RowErrors errors, Output output) {
        counts.read++;
        long writtenBefore = counts.written;
        RowStatus status;
        int repeats = 0;
        do {
            status = attempt(source, null);
            if (status.failure() != null) {
                status = attempt(source, status.failure());
            }
            RowStatus.Failure failure = status.failure();
            if (failure != null) {
                counts.rejected += errors.has(source.row()) ? 0 : 1;
                errors.add(source.row(), failure.code(), failure.column(), failure.problem());
            }
            if (status.action() == RowStatus.Action.HOLD) {
                held = new SourceRow(source.batch(), source.row());
            }
        } while (obey(status, repeats++, output));
        return counts.written > writtenBefore;
    }

    private RowStatus attempt(SourceRow source, RowStatus.@Nullable Failure earlier) {
        try {
            RowStatus status = earlier == null
                    ? phases.transform(source, target)
                    : phases.transformFailure(source, target, earlier);
            if (status.action() == RowStatus.Action.WRITE) {
                target.settle();
            }
            return status;
        } catch (PumphouseException e) {
            if (!PhasedPlan.isRowFailure(e)) {
                throw e;
            }
            String where = e.location() == null ? "" : " (" + e.location() + ")";
            return RowStatus.reject(new RowStatus.Failure(e.code(), null, e.problem() + where));
        }
    }

    /** Returns whether the phase is to be called again. */
    private boolean obey(RowStatus status, int repeats, Output output) {
        boolean again = status.next() == RowStatus.Next.REPEAT;
        boolean writes = status.action() == RowStatus.Action.WRITE;
        stopped |= status.next() == RowStatus.Next.STOP;
        if (writes) {
            target.write();
            counts.written++;
            held = null;
        }
        if (status.action() == RowStatus.Action.HOLD) {
            target.hold();
        } else if (!again) {
            target.revert();
        }
        if (writes && counts.written % batchRows == 0) {
            handOn(output);
            phases.batchComplete(target);
        } else if (target.waiting() == Batch.TARGET_ROWS) {
            handOn(output);
        }
        if (again) {
            checkRepeat(repeats);
        }
        return again;
    }

    private static void checkRepeat(int repeats) {
        if (Thread.currentThread().isInterrupted()) {
            throw PumphouseException.of(new InterruptedException());
        }
        if (repeats >= MOST_REPEATS) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "one row was repeated 10,000,000 times; check the condition for REPEAT");
        }
    }

    private void handOn(Output output) {
        if (target.waiting() > 0) {
            output.emit(target.drain());
        }
    }

    static final class Watching extends PhaseDriver implements Transform.Watcher {
        Watching(Phases phases, TargetRow target, Counts counts, int batchRows) {
            super(phases, target, counts, batchRows);
        }

        @Override
        public void written(Batch rows) {
            SourceRow written = new SourceRow(rows, 0);
            for (int row = 0; row < rows.size(); row++) {
                written.moveTo(rows, row);
                phases.insertSuccess(written);
            }
        }

        @Override
        public void refused(Batch rows, RowErrors errors) {
            int last = -1;
            for (RowErrors.RowError error : errors.list()) {
                if (error.row() != last) {
                    last = error.row();
                    counts.rejected++;
                    phases.insertFailure(
                            new SourceRow(rows, last),
                            new RowStatus.Failure(error.code(), error.column(), error.problem()));
                }
            }
        }

        @Override
        public void delivered() {
            phases.pumpComplete();
        }
    }
}
