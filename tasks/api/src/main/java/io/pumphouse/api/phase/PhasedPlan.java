package io.pumphouse.api.phase;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Schema;
import java.util.List;
import java.util.Map;

/** The plan of a transform that is written as {@link Phases}. */
public record PhasedPlan(TargetColumns target, Opener opener) implements Transform.Plan {
    @FunctionalInterface
    public interface Opener {
        /** Makes one run's phases. */
        Phases open(StepContext context, Progress progress);
    }

    /** How far a run has come. */
    public interface Progress {
        /** The source rows so far, the current one included. */
        long read();

        /** The rows handed on so far. */
        long written();

        /** The rows rejected so far, by the phases or, if they watch them, by the destinations. */
        long rejected();
    }

    /** Whether a failure lies with one row's values, so that the other rows can go on. */
    public static boolean isRowFailure(PumphouseException failure) {
        return switch (failure.code()) {
            case UNKNOWN_COLUMN, AMBIGUOUS_COLUMN, LIMIT_EXCEEDED, MIXED_SPELLING -> false;
            default -> failure.code().kind() == ErrorCode.Kind.DATA;
        };
    }

    @Override
    public Map<String, Schema> describe(List<Schema> inputs) {
        return Map.of(MAIN, new TargetRow(inputs.get(0), target).schema());
    }

    @Override
    public Transform.Bound bind(Schema input) {
        return context -> {
            PhaseDriver.Counts counts = new PhaseDriver.Counts();
            TargetRow row = new TargetRow(input, target);
            Phases phases = opener.open(context, counts);
            return phases.watchesDestinations()
                    ? new PhaseDriver.Watching(phases, row, counts, target.batchRows())
                    : new PhaseDriver(phases, row, counts, target.batchRows());
        };
    }
}
