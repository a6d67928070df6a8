package io.pumphouse.routes.drop;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.delivery.TriggerHost;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Watches the files in done/ for a while, since a sender that had only paused goes on writing to a moved file. */
final class GrowthWatch {
    private static final Duration LONGEST_GAP = Duration.ofMinutes(1);

    private record Watched(ClaimedFile file, @Nullable String run, Instant since, Instant due) {}

    private final FileStore store;
    private final ClaimFolders folders;
    private final TriggerHost host;
    private final Map<Claim, Watched> watched = new ConcurrentHashMap<>();

    GrowthWatch(FileStore store, ClaimFolders folders, TriggerHost host) {
        this.store = store;
        this.folders = folders;
        this.host = host;
    }

    /** The claim's note stays until the watch ends, so that a restarted worker takes the watch up. */
    void add(ClaimedFile file, @Nullable String run, Instant now) {
        if (store.showsOnlyWholeFiles()) {
            host.forget(file.claim().toString());
        } else {
            watched.putIfAbsent(file.claim(), new Watched(file, run, now, now));
        }
    }

    void check(Instant now) {
        for (Watched one : watched.values()) {
            if (!now.isBefore(one.due())) {
                check(one, now);
            }
        }
    }

    private void check(Watched one, Instant now) {
        ClaimedFile file = one.file();
        Duration age = Duration.between(one.since(), now);
        // Set first, so that a file which cannot be looked at does not keep the others from their turns.
        Duration gap = Collections.min(List.of(age.dividedBy(2), LONGEST_GAP));
        watched.put(file.claim(), new Watched(file, one.run(), one.since(), now.plus(gap)));
        if (store.stat(file.in(Claim.DONE))
                .filter(found -> found.size() != file.size())
                .isPresent()) {
            revoke(file, Claim.DONE, one.run());
        } else if (age.compareTo(Drop.WATCH) >= 0) {
            end(file);
        }
    }

    /** Fails the run first, since the file's place is what brings us back here after a crash. */
    void revoke(ClaimedFile file, String place, @Nullable String run) {
        host.revoke(file.claim().toString(), Reports.revocation(file));
        folders.fail(file, place, Reports.revoked(file, run));
        end(file);
    }

    private void end(ClaimedFile file) {
        host.forget(file.claim().toString());
        watched.remove(file.claim());
    }
}
