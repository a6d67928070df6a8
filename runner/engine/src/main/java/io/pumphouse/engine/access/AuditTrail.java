package io.pumphouse.engine.access;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who changed what. An entry is made before its change, so that no crash leaves a change without one. */
public interface AuditTrail {
    enum Outcome {
        /** Under way, or cut short by a crash. */
        BEGUN,
        DONE,
        FAILED,
        REFUSED
    }

    /** One change. Ids rise with time. */
    record Entry(
            String id,
            Instant time,
            String user,
            String address,
            String action,
            String request,
            @Nullable String packageName,
            @Nullable String detail,
            Outcome outcome) {}

    /** Returns the entry's id. */
    String begin(String user, String address, String action, String request, @Nullable String packageName);

    void end(String id, Outcome outcome, @Nullable String detail);

    /**
     * The newest first.
     *
     * @param packages only entries about these; empty means all entries
     * @param words to be found in any part, in any letter case
     * @param before the id of the last entry of the page before
     */
    List<Entry> entries(List<String> packages, String words, @Nullable String before, int limit);
}
