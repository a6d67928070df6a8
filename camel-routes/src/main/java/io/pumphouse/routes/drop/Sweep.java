package io.pumphouse.routes.drop;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.TriggerHost;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes up what a crash left: claims with no message, claims with no file, and loaded files that nobody watches. */
final class Sweep {
    private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);
    private static final Duration INTERVAL = Duration.ofSeconds(10);
    /** Until then, an empty claim may be another worker's, about to get its file. */
    private static final Duration ABANDONED = Duration.ofSeconds(20);
    /** A claim that has a message gets another only if that might be lost, and ever more rarely. */
    private static final Duration FIRST_REPOST = Duration.ofMinutes(10);

    private record Repost(Instant due, Duration gap) {}

    private final Drop drop;
    private final ClaimFolders folders;
    private final GrowthWatch watch;
    private final TriggerHost host;
    private final Map<Claim, Repost> reposts = new HashMap<>();
    private Instant next = Instant.MIN;
    private boolean isFirst = true;

    Sweep(Drop drop, ClaimFolders folders, GrowthWatch watch, TriggerHost host) {
        this.drop = drop;
        this.folders = folders;
        this.watch = watch;
        this.host = host;
    }

    void hasten() {
        next = Instant.MIN;
    }

    void runIfDue(Instant now) {
        if (now.isBefore(next)) {
            return;
        }
        List<Claim> claims = folders.claims();
        Map<Claim, ClaimedFile> posted = new HashMap<>();
        host.notes()
                .forEach((id, text) ->
                        ClaimedFile.parse(id, text, drop).ifPresent(file -> posted.put(file.claim(), file)));
        reposts.keySet().retainAll(new HashSet<>(claims));
        for (Claim claim : claims) {
            try {
                visit(claim, posted.remove(claim), now);
            } catch (PumphouseException e) {
                if (e.isTransient()) {
                    throw e;
                }
                LOG.warn("{} cannot be taken up: {}", claim.folder(Claim.CLAIMED), e.getMessage());
            }
        }
        posted.values().forEach(file -> watch.add(file, null, now));
        isFirst = false;
        next = now.plus(INTERVAL);
    }

    private void visit(Claim claim, @Nullable ClaimedFile posted, Instant now) {
        Repost repost = reposts.computeIfAbsent(
                claim, unknown -> new Repost(isFirst ? now : now.plus(FIRST_REPOST), FIRST_REPOST));
        if (posted != null && now.isBefore(repost.due())) {
            return;
        }
        Optional<ClaimedFile> file = folders.fileOf(claim);
        if (file.isPresent()) {
            // As it was first posted, so that growth since then still shows.
            requireNonNullElse(posted, file.get()).post(host);
            reposts.put(claim, new Repost(now.plus(repost.gap()), repost.gap().multipliedBy(2)));
        } else if (posted != null || now.isAfter(claim.time().plus(ABANDONED))) {
            folders.release(claim);
        }
    }
}
