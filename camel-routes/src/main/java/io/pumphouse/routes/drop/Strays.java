package io.pumphouse.routes.drop;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.rows.RowErrors;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports, once each, the files in one connection that none of its triggers will load. */
final class Strays {
    private static final Logger LOG = LoggerFactory.getLogger(Strays.class);
    // Gives the connection's other triggers time to enrol.
    private static final Duration FIRST_SURVEY = Duration.ofSeconds(2);
    private static final Duration BETWEEN_SURVEYS = Duration.ofSeconds(15);
    private static final Duration LONGEST_ABSENCE = Duration.ofMinutes(5);
    private static final int MOST_FOLDERS = 200;
    private static final int MOST_NAMED = 20;

    private record Member(Drop drop, Instant until) {}

    private final FileStore store;
    private final Map<String, Member> members = new ConcurrentHashMap<>();
    private final AtomicReference<Instant> nextSurvey = new AtomicReference<>(Instant.MIN);
    private volatile Set<String> reported = Set.of();

    Strays(FileStore store) {
        this.store = store;
    }

    /** A trigger counts until it has not polled for a while, which is how its removal shows. */
    void enrol(Drop drop, Instant now) {
        if (members.put(
                        drop.queue(),
                        new Member(drop, now.plus(drop.settings().poll()).plus(LONGEST_ABSENCE)))
                == null) {
            nextSurvey.set(now.plus(FIRST_SURVEY));
        }
    }

    void surveyIfDue(Drop caller, Instant now) {
        enrol(caller, now);
        Instant due = requireNonNull(nextSurvey.get());
        if (now.isBefore(due) || !nextSurvey.compareAndSet(due, now.plus(BETWEEN_SURVEYS))) {
            return;
        }
        members.values().removeIf(member -> member.until().isBefore(now));
        List<Drop> drops = members.values().stream().map(Member::drop).toList();
        Map<String, String> problems = new TreeMap<>();
        findFiles(drops, problems);
        findClaims(drops, problems);
        List<String> fresh = problems.keySet().stream()
                .filter(path -> !reported.contains(path))
                .toList();
        reported = problems.keySet();
        fresh.stream()
                .limit(MOST_NAMED)
                .forEach(path -> LOG.warn("{} in '{}' {}", RowErrors.quote(path), store.name(), problems.get(path)));
        if (fresh.size() > MOST_NAMED) {
            LOG.warn("{} more files in '{}' are loaded by no trigger", fresh.size() - MOST_NAMED, store.name());
        }
    }

    private void findFiles(List<Drop> drops, Map<String, String> problems) {
        String unmatched = "matches no pattern, so no drop trigger loads it; unless a message names it, name it like "
                + drops.stream()
                        .map(drop -> drop.pattern().toString())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" or "));
        Deque<String> folders = new ArrayDeque<>(List.of(""));
        for (int listed = 0; listed < MOST_FOLDERS && !folders.isEmpty(); listed++) {
            for (FileStore.Entry entry : list(folders.remove())) {
                String path = entry.path();
                if (SkippedNames.skips(entry)) {
                    continue;
                }
                if (entry.kind() == FileStore.Kind.FOLDER) {
                    folders.add(path);
                } else if (entry.kind() == FileStore.Kind.OTHER) {
                    problems.put(path, "is a link or a device, so it is not loaded; drop the file itself");
                } else if (drops.stream().noneMatch(drop -> drop.wants(path) || drop.accompanies(path))) {
                    problems.put(path, unmatched);
                }
            }
        }
    }

    private void findClaims(List<Drop> drops, Map<String, String> problems) {
        for (FileStore.Entry entry : list(Claim.CLAIMED)) {
            if (drops.stream()
                    .noneMatch(drop -> Claim.named(FileStore.nameOf(entry.path()), drop.queue())
                            .isPresent())) {
                problems.put(
                        entry.path(),
                        "was claimed by a trigger that has since been changed or removed;"
                                + " unless 'pumphouse runs' shows that its file was loaded, drop that again");
            }
        }
    }

    private List<FileStore.Entry> list(String folder) {
        try {
            return store.list(folder);
        } catch (PumphouseException e) {
            if (e.isTransient()) {
                throw e;
            }
            // A trigger that needs the folder says so itself.
            return List.of();
        }
    }
}
