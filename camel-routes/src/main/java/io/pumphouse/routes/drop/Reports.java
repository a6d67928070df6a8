package io.pumphouse.routes.drop;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.delivery.Verdict;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What the sender of a failed file reads beside it. */
final class Reports {
    private Reports() {}

    static String failed(ClaimedFile file, Verdict.Reject failure) {
        boolean canRetry = failure.code() != ErrorCode.INPUT_CHANGED && failure.code() != ErrorCode.BAD_MESSAGE;
        return report(
                file,
                failure.run(),
                failure.reason() + " [" + failure.code() + "]",
                "Mend the file, and drop it again."
                        + (canRetry
                                ? " If the fault is not in the file, an operator can mend it and use 'pumphouse retry "
                                        + failure.run() + "'."
                                : ""));
    }

    static String revoked(ClaimedFile file, @Nullable String run) {
        return report(
                file,
                requireNonNullElse(run, "see 'pumphouse runs'"),
                revocation(file),
                "Have an operator remove the rows that were loaded. Then drop the whole file again.");
    }

    static String revocation(ClaimedFile file) {
        return file.changed()
                + ", and that part may have been committed; remove its rows, and drop the whole file again";
    }

    private static String report(ClaimedFile file, String run, String reason, String advice) {
        return """
                The load of this file failed.

                File:       %s
                Claimed:    %s
                Run:        %s
                Reason:     %s
                What to do: %s
                """.formatted(file.path(), file.claim().time().truncatedTo(ChronoUnit.SECONDS), run, reason, advice);
    }
}
