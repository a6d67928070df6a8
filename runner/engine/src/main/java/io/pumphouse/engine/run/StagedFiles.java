package io.pumphouse.engine.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileServer;
import io.pumphouse.engine.model.PackageSource;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files that a step writes. Each appears whole, by rename, or not at all. */
final class StagedFiles implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StagedFiles.class);

    private final Map<Path, Path> draftByTarget = new LinkedHashMap<>();
    private final Set<Path> sweptFolders = new HashSet<>();
    private final StagedUploads uploads = new StagedUploads();
    private final String draftPrefix;
    private final boolean resumed;

    /** {@code owner} is the same for each try at one step, and differs from step to step. */
    StagedFiles(String owner, boolean resumed) {
        this.draftPrefix = ".pumphouse-" + owner + "-";
        this.resumed = resumed;
    }

    synchronized Path stage(Path target) {
        Location location = Location.named(PackageSource.shownName(target));
        if (Files.isDirectory(target) || draftByTarget.containsKey(target)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    location,
                    (Files.isDirectory(target) ? "this is a folder" : "the step writes this file twice")
                            + "; choose another name");
        }
        Path folder = requireNonNull(target.toAbsolutePath().getParent());
        try {
            Files.createDirectories(folder);
            if (resumed && sweptFolders.add(folder)) {
                removeAbandonedDrafts(folder);
            }
            Path draft = Files.createFile(folder.resolve(
                    draftPrefix + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part"));
            draftByTarget.put(target, draft);
            // Also throws for a name that the disk cannot hold, which the rename would find only after the commit.
            if (!Files.notExists(target) && Files.getFileStore(draft).supportsFileAttributeView("posix")) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            return draft;
        } catch (IOException e) {
            throw new PumphouseException(
                    ErrorCode.IO_FAILED,
                    location,
                    "the file cannot be written (" + e + "); check its name, and its folder's permissions",
                    e);
        }
    }

    synchronized Path stage(FileServer server, String path, Spool spool) {
        return uploads.stage(server, path, spool);
    }

    /** Comes before any commit, so that a full disk fails the step while it can still be rolled back. */
    synchronized void force(StopSignal stop) throws IOException {
        for (Path target : draftByTarget.keySet()) {
            if (Files.isDirectory(target)) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        Location.named(PackageSource.shownName(target)),
                        "the step writes both a file and a folder of this name; rename one");
            }
        }
        uploads.send(draftPrefix, stop);
        for (Path draft : draftByTarget.values()) {
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                file.force(true);
            }
        }
    }

    synchronized void publish() throws IOException {
        uploads.publish();
        for (Map.Entry<Path, Path> file : draftByTarget.entrySet()) {
            Files.move(file.getValue(), file.getKey(), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private void removeAbandonedDrafts(Path folder) throws IOException {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, draftPrefix + "*")) {
            for (Path draft : drafts) {
                if (!draftByTarget.containsValue(draft)) {
                    Files.deleteIfExists(draft);
                }
            }
        }
    }

    @Override
    public synchronized void close() {
        uploads.close();
        for (Path draft : draftByTarget.values()) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException e) {
                LOG.warn("could not remove {}: {}", draft, e.toString());
            }
        }
    }
}
