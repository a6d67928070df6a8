package io.pumphouse.pump.totals;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.RejectedRow;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Compares groups with their totals, and puts into words where they disagree. */
final class Differences {
    private static final int MOST_REPORTED = 1_000;
    private static final List<String> REPORT_COLUMNS = List.of("stated", "found");

    private final BigDecimal tolerance;
    private final StepContext context;
    private RejectedRow.@Nullable Problem first;
    private long count;

    Differences(BigDecimal tolerance, StepContext context) {
        this.tolerance = tolerance;
        this.context = context;
    }

    /** {@code sums} has an entry for each figure, which is null if there was nothing to add up. */
    void compare(Group group, List<Figures.Figure> figures, List<@Nullable BigDecimal> sums) {
        Location.InData totals = group.totalsRow;
        if (totals == null) {
            add(
                    ErrorCode.TOTALS_MISSING,
                    requireNonNull(group.firstRow),
                    "there are no totals" + group.label + ", which has " + rows(group.rows)
                            + "; fill them in, or correct the rows",
                    null,
                    null);
            return;
        }
        for (int i = 0; i < figures.size(); i++) {
            Figures.Reading summed = figures.get(i).summed();
            BigDecimal found = summed == null ? BigDecimal.valueOf(group.rows) : sums.get(i);
            Group.Stated stated = group.stated[i];
            if (stated != null && summed == null) {
                compareCount(group, stated);
            } else if (stated != null) {
                compareSum(group, stated, requireNonNullElse(found, BigDecimal.ZERO));
            } else if (found != null) {
                add(
                        ErrorCode.TOTALS_MISSING,
                        new Location.InData(
                                totals.source(),
                                totals.sheet(),
                                totals.row(),
                                figures.get(i).stated().heading()),
                        "the " + (summed == null ? "count" : "total") + group.label + " is blank, but "
                                + (summed == null ? thereAre(group.rows) : addUp(group.rows, found)) + "; fill it in",
                        null,
                        found);
            }
        }
    }

    private void compareCount(Group group, Group.Stated stated) {
        BigDecimal found = BigDecimal.valueOf(group.rows);
        BigDecimal gap = found.subtract(stated.value());
        if (gap.signum() != 0) {
            add(
                    ErrorCode.TOTALS_DIFFER,
                    stated.place(),
                    "the count" + group.label + " is " + stated.value().toPlainString() + ", but "
                            + thereAre(group.rows)
                            + ", which is " + gap.abs().toPlainString() + (gap.signum() < 0 ? " fewer" : " more")
                            + "; look for missing or repeated rows, or correct the count",
                    stated.value(),
                    found);
        }
    }

    private void compareSum(Group group, Group.Stated stated, BigDecimal sum) {
        BigDecimal gap = sum.subtract(stated.value());
        if (gap.abs().compareTo(tolerance) > 0) {
            BigDecimal total = stated.value().setScale(gap.scale());
            BigDecimal found = sum.setScale(gap.scale());
            add(
                    ErrorCode.TOTALS_DIFFER,
                    stated.place(),
                    "the total" + group.label + " is " + total.toPlainString() + ", but " + addUp(group.rows, found)
                            + ", which is " + gap.abs().toPlainString() + (gap.signum() < 0 ? " less" : " more")
                            + (tolerance.signum() == 0 ? "" : " (up to " + tolerance.toPlainString() + " is allowed)")
                            + "; look for a missing or mistyped row, or correct the total",
                    total,
                    found);
        }
    }

    private void add(
            ErrorCode code,
            Location.InData place,
            String words,
            @Nullable BigDecimal stated,
            @Nullable BigDecimal found) {
        RejectedRow.Problem problem = new RejectedRow.Problem(code, place, words);
        first = first == null ? problem : first;
        if (++count <= MOST_REPORTED) {
            context.report(new RejectedRow(
                    List.of(problem),
                    REPORT_COLUMNS,
                    Arrays.asList(
                            stated == null ? null : stated.toPlainString(),
                            found == null ? null : found.toPlainString())));
        }
    }

    void failIfAny(long rejected) {
        if (first != null) {
            StringJoiner notes = new StringJoiner("; ", " (", ")").setEmptyValue("");
            if (count > 1) {
                notes.add("the first of " + count + " differences");
            }
            if (rejected > 0) {
                notes.add(wereRejected(rejected) + ", which may be the cause");
            }
            throw new PumphouseException(first.code(), first.location(), first.text() + notes);
        }
    }

    static String wereRejected(long count) {
        return rows(count) + (count == 1 ? " was" : " were") + " rejected";
    }

    private static String addUp(long count, BigDecimal sum) {
        if (count == 0) {
            return thereAre(0);
        }
        return (count == 1 ? "the one row has " : "the " + count + " rows add up to ") + sum.toPlainString();
    }

    private static String thereAre(long count) {
        return (count == 1 ? "there is " : "there are ") + rows(count);
    }

    private static String rows(long count) {
        return count == 1 ? "1 row" : (count == 0 ? "no" : Long.toString(count)) + " rows";
    }
}
