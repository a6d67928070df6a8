package io.pumphouse.pump;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.RowCounts;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.RejectedRow;
import org.jspecify.annotations.Nullable;

/** Keeps a run's counts, reports its rejected rows, and fails it when there are too many. */
final class Tally {
    private final StepContext context;
    private final long maxErrors;
    private final int sources;
    private int sourcesEnded;
    private long rejected;
    private RejectedRow.@Nullable Problem firstProblem;

    Tally(StepContext context, long maxErrors, int sources) {
        this.context = context;
        this.maxErrors = maxErrors;
        this.sources = sources;
    }

    /** Comes before the rows are written, so that they count even if the database refuses one. */
    void addRead(Parcel parcel) {
        context.counts().read().addAndGet(parcel.read);
    }

    void addOutcome(Parcel parcel) {
        RowCounts counts = context.counts();
        counts.written().addAndGet(parcel.written);
        counts.filtered().addAndGet(parcel.filtered);
        if (!Double.isNaN(parcel.progress)) {
            counts.setProgress((sourcesEnded + parcel.progress) / sources);
        }
        RejectedRow.Problem mixed = null;
        for (RejectedRow row : parcel.rejectsByRow.values()) {
            mixed = mixed == null ? mixedSpelling(row) : mixed;
            if (firstProblem == null) {
                firstProblem = row.problems().get(0);
            }
            rejected++;
            counts.rejected().incrementAndGet();
            context.report(row);
        }
        if (rejected > maxErrors) {
            throw tooMany(requireNonNull(firstProblem));
        }
        if (mixed != null) {
            throw mixed.toException();
        }
    }

    /** Such a row casts doubt on the rows that were accepted, so leaving it out mends nothing. */
    private static RejectedRow.@Nullable Problem mixedSpelling(RejectedRow row) {
        for (RejectedRow.Problem problem : row.problems()) {
            if (problem.code() == ErrorCode.MIXED_SPELLING) {
                return problem;
            }
        }
        return null;
    }

    void sourceEnded() {
        sourcesEnded++;
        context.counts().setProgress((double) sourcesEnded / sources);
    }

    private PumphouseException tooMany(RejectedRow.Problem first) {
        String limit = maxErrors == 0
                ? ""
                : " (the first of " + rejected + " rejected rows, and maxErrors is " + maxErrors + ")";
        return new PumphouseException(first.code(), first.location(), first.text() + limit);
    }
}
