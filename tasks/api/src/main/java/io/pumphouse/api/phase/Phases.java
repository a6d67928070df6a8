package io.pumphouse.api.phase;

import io.pumphouse.api.PumphouseException;

/**
 * A transform that works a row at a time, in the eight phases of the DTS data pump. A {@link PhasedPlan} drives it. One
 * instance serves one run, on one thread at a time. Anything that a phase throws fails the step, except as {@link
 * #transform} says.
 */
public interface Phases extends AutoCloseable {
    /** Before the first row. It may write header rows. */
    default RowStatus preSource(TargetRow target) {
        return RowStatus.SKIP;
    }

    /** For each row. Throwing a {@link PumphouseException} for which {@link PhasedPlan#isRowFailure} holds rejects it. */
    RowStatus transform(SourceRow source, TargetRow target);

    /** After {@link #transform} has rejected a row. Its status replaces that one, so it may mend the row. */
    default RowStatus transformFailure(SourceRow source, TargetRow target, RowStatus.Failure failure) {
        return RowStatus.reject(failure);
    }

    /** For each row that a destination has taken, as the destination received it. */
    default void insertSuccess(SourceRow row) {}

    /** For each row that a destination has rejected, as the destination received it. */
    default void insertFailure(SourceRow row, RowStatus.Failure failure) {}

    /** After each {@code batchRows} rows have been handed on, and after the last few. */
    default void batchComplete(TargetRow target) {}

    /** After the last row. It may write footer rows, and by default writes a row that is still held. */
    default RowStatus postSource(TargetRow target) {
        return target.isPending() ? RowStatus.WRITE : RowStatus.SKIP;
    }

    /** Last of all, before the step commits. */
    default void pumpComplete() {}

    /**
     * Whether it wants to hear from the destinations. If not, they keep a thread of their own, the two insert phases
     * never come, and rows may still be on their way in the phases that follow them.
     */
    default boolean watchesDestinations() {
        return true;
    }

    @Override
    default void close() {}
}
