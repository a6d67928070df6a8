package io.pumphouse.app.dropserver;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.Uploader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One session's view of its user's folder. Both protocols take their paths and their rules from here. */
final class Home {
    private static final Logger LOG = LoggerFactory.getLogger(Home.class);
    private static final Path TOP = Path.of("/");
    private static final Duration REMEMBERED_FOR = Duration.ofSeconds(30);

    record Entry(boolean isFolder, long size, Instant modified) {}

    private final String user;
    private final Path folder;
    private final DropFolder drops;

    /** Clients check a file after sending it, by when a worker may have collected it. Oldest first. */
    private final Map<Path, Entry> justSent = new LinkedHashMap<>();

    Home(String user, Path folder, DropFolder drops) {
        this.user = user;
        this.folder = folder;
        this.drops = drops;
    }

    Path folder() {
        return folder;
    }

    /** The file that a client means by {@code name}. At the top, {@code ..} leads nowhere. */
    Path resolve(String name) throws Refusal {
        if (name.chars().anyMatch(character -> character == '\\' || Character.isISOControl(character))) {
            throw new Refusal("A name cannot hold a backslash or a control character; separate folders with /");
        }
        Path file = folder;
        for (Path part : TOP.resolve(name).normalize()) {
            file = file.resolve(part);
            if (Files.isSymbolicLink(file)) {
                throw new Refusal("Links are not followed");
            }
        }
        return file;
    }

    String nameOf(Path file) {
        return "/" + folder.relativize(file);
    }

    Optional<Entry> find(Path file) {
        try {
            BasicFileAttributes found =
                    Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return Optional.of(new Entry(
                    found.isDirectory(), found.size(), found.lastModifiedTime().toInstant()));
        } catch (IOException absent) {
            forgetOldUploads();
            return Optional.ofNullable(justSent.get(file));
        }
    }

    Upload beginUpload(Path file) throws IOException {
        DropFolder.requireFree(changeable(file));
        if (!Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new NoSuchFileException(nameOf(file));
        }
        return new Upload(file, drops.newStagedFile());
    }

    void publish(Upload upload) throws IOException {
        Path whole = upload.seal();
        if (!Uploader.note(whole, "drop server login " + user)) {
            LOG.debug("the file system has no extended attributes, so the history will not name {}", user);
        }
        drops.move(whole, upload.target());
        remember(upload.target(), upload.size());
        LOG.info("{} uploaded {} ({} bytes)", user, nameOf(upload.target()), upload.size());
    }

    void rename(Path from, Path to) throws IOException {
        if (Files.isDirectory(from)) {
            throw new Refusal("Folders cannot be renamed; move their files");
        }
        long size = Files.size(from);
        drops.move(changeable(from), changeable(to));
        justSent.remove(from);
        remember(to, size);
    }

    void createFolder(Path file) throws IOException {
        Files.createDirectory(changeable(file));
    }

    void delete(Path file) throws IOException {
        boolean wasJustSent = justSent.remove(file) != null;
        if (!Files.deleteIfExists(changeable(file)) && !wasJustSent) {
            throw new NoSuchFileException(nameOf(file));
        }
    }

    private Path changeable(Path file) throws Refusal {
        if (file.equals(folder) || (nameOf(file) + "/").contains("/claimed/")) {
            throw new Refusal("'" + nameOf(file) + "' belongs to the server and cannot be changed");
        }
        return file;
    }

    private void remember(Path file, long size) {
        forgetOldUploads();
        justSent.remove(file);
        justSent.put(file, new Entry(false, size, Instant.now()));
    }

    private void forgetOldUploads() {
        Instant limit = Instant.now().minus(REMEMBERED_FOR);
        Iterator<Entry> entries = justSent.values().iterator();
        while (entries.hasNext() && entries.next().modified().isBefore(limit)) {
            entries.remove();
        }
    }
}
