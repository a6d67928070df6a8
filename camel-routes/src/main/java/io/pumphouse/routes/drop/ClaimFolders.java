package io.pumphouse.routes.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.format.Companions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Moves one trigger's files into and out of claims. A crash between any two moves leaves a state that the sweep ends. */
final class ClaimFolders {
    private static final String REPORT = ".report.txt";

    private final Drop drop;
    private final FileStore store;

    ClaimFolders(Drop drop) {
        this.drop = drop;
        this.store = drop.store();
    }

    /** Empty if the file has changed since it was listed, or another worker got it. */
    Optional<ClaimedFile> claim(Arrivals.Arrival arrival, Claim claim) {
        String path = arrival.file().path();
        if (store.stat(path).filter(now -> now.size() == arrival.file().size()).isEmpty()) {
            return Optional.empty();
        }
        store.makeFolder(FileStore.folderOf(claim.file(Claim.CLAIMED, path)));
        try {
            // The marker goes first: left behind by a crash, it would vouch for the next upload.
            if ((arrival.marker() == null || take(arrival.marker().path(), claim))
                    && arrival.parcel().companions().stream().allMatch(companion -> take(companion.path(), claim))
                    && take(path, claim)) {
                return find(claim, path);
            }
        } catch (PumphouseException e) {
            if (!e.isTransient() && find(claim, path).isEmpty()) {
                release(claim);
            }
            throw e;
        }
        release(claim);
        return Optional.empty();
    }

    private boolean take(String path, Claim claim) {
        return store.move(path, claim.file(Claim.CLAIMED, path));
    }

    private Optional<ClaimedFile> find(Claim claim, String path) {
        return store.stat(claim.file(Claim.CLAIMED, path))
                .map(found -> ClaimedFile.of(claim, path, drop.pattern().toString(), found));
    }

    /** The trigger's unfinished claims, oldest first. */
    List<Claim> claims() {
        return store.list(Claim.CLAIMED).stream()
                .filter(entry -> entry.kind() == FileStore.Kind.FOLDER)
                .flatMap(entry -> Claim.named(FileStore.nameOf(entry.path()), drop.queue()).stream())
                .sorted()
                .toList();
    }

    /** The file need not match the pattern, which may have changed since the claim. */
    Optional<ClaimedFile> fileOf(Claim claim) {
        return contents(claim, Claim.CLAIMED).stream()
                .filter(path -> !drop.accompanies(path))
                .max(Comparator.comparing(drop::wants))
                .flatMap(path -> find(claim, path));
    }

    /** Ends a claim that got no file, and puts back its marker and companions. */
    void release(Claim claim) {
        for (String path : contents(claim, Claim.CLAIMED)) {
            if (drop.accompanies(path) && !store.move(claim.file(Claim.CLAIMED, path), path)) {
                move(claim, path, Claim.CLAIMED, Claim.DONE);
            }
        }
        prune(claim.folder(Claim.CLAIMED));
    }

    /** Puts the reports of rejected rows where the file is about to go, for its sender to find. */
    void leave(Map<String, byte[]> reports, ClaimedFile file, String place) {
        String folder = FileStore.folderOf(file.in(place));
        reports.forEach((name, content) -> {
            store.makeFolder(folder);
            store.write(FileStore.join(folder, "rows-to-mend-" + name), content);
        });
    }

    void finish(ClaimedFile file) {
        archive(file, Claim.CLAIMED, Claim.DONE);
    }

    /** Moves the file from claimed/ or done/ to failed/, beside a report. */
    void fail(ClaimedFile file, String from, String report) {
        store.makeFolder(FileStore.folderOf(file.in(Claim.FAILED)));
        try {
            store.write(file.in(Claim.FAILED) + REPORT, report.getBytes(UTF_8));
        } catch (PumphouseException e) {
            if (e.isTransient()) {
                throw e;
            }
            // The file's name may leave no room for the ending.
            store.write(file.claim().file(Claim.FAILED, REPORT.substring(1)), report.getBytes(UTF_8));
        }
        archive(file, from, Claim.FAILED);
    }

    /** The file goes last: a marker alone in a claim is taken for one whose file is still to be claimed. */
    private void archive(ClaimedFile file, String from, String to) {
        if (drop.readiness() instanceof Readiness.Marker
                || !Companions.of(file.path()).isEmpty()) {
            contents(file.claim(), from).stream()
                    .filter(path -> !path.equals(file.path()))
                    .forEach(other -> move(file.claim(), other, from, to));
        }
        move(file.claim(), file.path(), from, to);
        prune(file.claim().folder(from));
    }

    private void move(Claim claim, String path, String from, String to) {
        store.makeFolder(FileStore.folderOf(claim.file(to, path)));
        store.move(claim.file(from, path), claim.file(to, path));
    }

    /** The files of a claim, by the paths that they were dropped at. */
    private List<String> contents(Claim claim, String place) {
        String folder = claim.folder(place);
        return filesUnder(folder)
                .map(path -> path.substring(folder.length() + 1))
                .toList();
    }

    private Stream<String> filesUnder(String folder) {
        return store.list(folder).stream()
                .flatMap(entry ->
                        entry.kind() == FileStore.Kind.FOLDER ? filesUnder(entry.path()) : Stream.of(entry.path()));
    }

    private void prune(String folder) {
        store.list(folder).stream()
                .filter(entry -> entry.kind() == FileStore.Kind.FOLDER)
                .forEach(entry -> prune(entry.path()));
        store.removeFolder(folder);
    }
}
