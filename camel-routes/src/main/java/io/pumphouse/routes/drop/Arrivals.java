package io.pumphouse.routes.drop;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.rows.RowErrors;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the files of one trigger whose uploads have ended. */
final class Arrivals {
    private static final Logger LOG = LoggerFactory.getLogger(Arrivals.class);
    /** How long a file may lie unchanged and unready before somebody is told. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    record Arrival(Parcel parcel, FileStore.@Nullable Entry marker) {
        FileStore.Entry file() {
            return parcel.file();
        }
    }

    /** A file for as long as its size and time stay the same. */
    private static final class Sighting {
        final Parcel parcel;
        final Instant since;

        @Nullable
        Boolean isWholeZip;

        @Nullable
        Boolean needsMemoFile;

        Instant restsUntil = Instant.MIN;
        boolean reported;

        Sighting(Parcel parcel, Instant since) {
            this.parcel = parcel;
            this.since = since;
        }
    }

    private final Drop drop;
    private final Set<String> closedFolders = new HashSet<>();
    private Map<String, Sighting> sightings = new HashMap<>();

    Arrivals(Drop drop) {
        this.drop = drop;
    }

    /** Gives each ready file to {@code taker}, oldest first. A file that cannot be taken holds up no other. */
    void takeEach(Instant now, Consumer<Arrival> taker) {
        Map<String, Sighting> current = new HashMap<>();
        List<Arrival> found = new ArrayList<>();
        search("", found);
        found.sort(Comparator.comparing((Arrival arrival) -> arrival.file().modified())
                .thenComparing(arrival -> arrival.file().path()));
        for (Arrival arrival : found) {
            Sighting earlier = sightings.get(arrival.file().path());
            current.put(
                    arrival.file().path(),
                    earlier != null && earlier.parcel.equals(arrival.parcel())
                            ? earlier
                            : new Sighting(arrival.parcel(), now));
        }
        sightings = current;
        for (Arrival arrival : found) {
            offer(arrival, requireNonNull(current.get(arrival.file().path())), now, taker);
        }
    }

    /** Whether the last search found the file, ready or not. */
    boolean saw(String path) {
        return sightings.containsKey(path);
    }

    private void offer(Arrival arrival, Sighting sighting, Instant now, Consumer<Arrival> taker) {
        try {
            if (now.isAfter(sighting.restsUntil) && isReady(arrival, sighting, now) && !awaitsMemoFile(sighting, now)) {
                taker.accept(arrival);
            }
        } catch (PumphouseException e) {
            if (e.isTransient()) {
                throw e;
            }
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                sighting.restsUntil = now.plus(PATIENCE);
                report(
                        sighting,
                        "cannot be taken: " + e.getMessage()
                                + (e.code() == ErrorCode.IO_FAILED
                                                && drop.settings().move()
                                        ? ", or set 'move: false'"
                                        : ""));
            }
        }
    }

    private void search(String folder, List<Arrival> found) {
        List<FileStore.Entry> entries = list(folder);
        Map<String, FileStore.Entry> markers = new HashMap<>();
        for (FileStore.Entry entry : entries) {
            if (entry.kind() == FileStore.Kind.FILE && drop.readiness().isMarker(entry.path())) {
                markers.put(FileStore.nameOf(entry.path()).toLowerCase(Locale.ROOT), entry);
            }
        }
        for (FileStore.Entry entry : entries) {
            if (SkippedNames.skips(entry)) {
                continue;
            }
            if (entry.kind() == FileStore.Kind.FOLDER && drop.pattern().reachesInto(entry.path())) {
                search(entry.path(), found);
            } else if (entry.kind() == FileStore.Kind.FILE && drop.wants(entry.path())) {
                found.add(new Arrival(Parcel.among(entries, entry), markerOf(entry, markers)));
            }
        }
    }

    private List<FileStore.Entry> list(String folder) {
        try {
            return drop.store().list(folder);
        } catch (PumphouseException e) {
            if (e.isTransient() || folder.isEmpty()) {
                throw e;
            }
            if (closedFolders.add(folder)) {
                LOG.warn("{}", e.getMessage());
            }
            return List.of();
        }
    }

    private FileStore.@Nullable Entry markerOf(FileStore.Entry file, Map<String, FileStore.Entry> markers) {
        return drop.readiness() instanceof Readiness.Marker rule
                ? rule.namesFor(file.path()).stream()
                        .map(markers::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private boolean isReady(Arrival arrival, Sighting sighting, Instant now) {
        if (drop.readiness() instanceof Readiness.Quiet quiet) {
            return !now.isBefore(sighting.since.plus(quiet.time()));
        }
        boolean overdue = now.isAfter(sighting.since.plus(PATIENCE));
        if (drop.readiness() instanceof Readiness.Marker rule) {
            // A marker that is never moved speaks only for the upload before it.
            boolean marked = arrival.marker() != null
                    && (drop.settings().move()
                            || !arrival.marker()
                                    .modified()
                                    .isBefore(arrival.file().modified()));
            if (!marked && overdue) {
                report(
                        sighting,
                        "waits for its marker; add "
                                + rule.namesFor(arrival.file().path()).get(0) + " once the file is whole");
            }
            return marked;
        }
        if (drop.readiness() instanceof Readiness.WholeZip) {
            if (sighting.isWholeZip == null) {
                sighting.isWholeZip = ZipEnd.isPresent(drop.store(), arrival.file());
            }
            if (!sighting.isWholeZip && overdue) {
                report(sighting, "has stopped growing but is no whole workbook or zip, so it is run as it is");
            }
            return sighting.isWholeZip || overdue;
        }
        return true;
    }

    /** A table whose memo file does not come is run as it is, and fails with that file's name. */
    private boolean awaitsMemoFile(Sighting sighting, Instant now) {
        Parcel parcel = sighting.parcel;
        Duration quietTime = drop.readiness() instanceof Readiness.Quiet quiet ? quiet.time() : Duration.ZERO;
        if (now.isAfter(sighting.since.plus(quietTime).plus(PATIENCE))
                || parcel.hasMemoFileSince(parcel.file().modified().minus(PATIENCE))) {
            return false;
        }
        if (sighting.needsMemoFile == null) {
            sighting.needsMemoFile = parcel.needsMemoFile(drop.store());
        }
        return sighting.needsMemoFile;
    }

    private void report(Sighting sighting, String problem) {
        if (!sighting.reported) {
            sighting.reported = true;
            LOG.warn(
                    "{} in '{}' {}",
                    RowErrors.quote(sighting.parcel.file().path()),
                    drop.store().name(),
                    problem);
        }
    }
}
