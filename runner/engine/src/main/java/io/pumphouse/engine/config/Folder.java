package io.pumphouse.engine.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.rows.RowErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A local folder that paths cannot leave. */
public record Folder(String name, Path root, boolean showsOnlyWholeFiles) implements LocalFolder {
    public Folder(String name, Path root) {
        this(name, root, false);
    }

    @Override
    public LocalFile resolve(String path) {
        try {
            Path wanted = root.resolve(path).normalize();
            if (wanted.startsWith(root) && !hasLinkBelowRoot(wanted)) {
                return new LocalFile(wanted, path);
            }
            Path realRoot = withoutLinks(root);
            // Judged by its words first, so that the answer tells nothing of what lies outside.
            if (wanted.startsWith(root) || wanted.startsWith(realRoot)) {
                Path real = withoutLinks(wanted);
                if (real.startsWith(realRoot)) {
                    return new LocalFile(real, path);
                }
            }
        } catch (InvalidPathException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_PARAMETER,
                    null,
                    RowErrors.quote(path) + " is not a path; leave out its control characters",
                    e);
        } catch (IOException e) {
            throw new PumphouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    null,
                    RowErrors.quote(path) + " cannot be followed in '" + name + "'; check its links and permissions",
                    e);
        }
        throw new PumphouseException(
                ErrorCode.PATH_OUTSIDE_FOLDER,
                null,
                RowErrors.quote(path) + " leads outside the folder of '" + name + "'; give a path inside that folder");
    }

    @Override
    public List<Entry> list(String folder) {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(locate(folder))) {
            for (Path child : children) {
                entry(FileStore.join(folder, child.getFileName().toString()), child)
                        .ifPresent(entries::add);
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            requireRoot();
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
        return entries;
    }

    @Override
    public Optional<Entry> stat(String path) {
        Optional<Entry> entry = entry(path, locateUnfollowed(path));
        if (entry.isEmpty()) {
            requireRoot();
        }
        return entry;
    }

    @Override
    public void read(String path, long offset, OutputStream target) throws IOException {
        Path file = locate(path);
        if (!Files.isRegularFile(file)) {
            requireRoot();
            throw FileStore.noSuchFile(this, path);
        }
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            if (in.skip(offset) == offset) {
                in.transferTo(target);
            }
        } catch (NoSuchFileException e) {
            throw FileStore.noSuchFile(this, path);
        } catch (AccessDeniedException e) {
            throw FileStore.unreadable(this, path, "permission is denied");
        }
    }

    @Override
    public void write(String path, byte[] content) {
        try {
            Files.write(locate(path), content);
        } catch (IOException e) {
            throw failure("write", path, e);
        }
    }

    @Override
    public void upload(String path, String owner, Content content) throws IOException {
        Path target = locate(path);
        if (Files.isDirectory(target)) {
            throw FileStore.refused(this, "write", path, "it is a folder");
        }
        Path draft = target.resolveSibling(FileStore.nameOf(FileStore.draftOf(path, owner)));
        try {
            Files.deleteIfExists(draft);
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (Files.exists(target) && Files.getFileStore(draft).supportsFileAttributeView("posix")) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                content.writeTo(Channels.newOutputStream(file));
            }
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.READ)) {
                file.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            if (!draft.toString().equals(e.getFile())) {
                throw e;
            }
            requireRoot();
            throw failure("write", path, e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public boolean delete(String path) {
        Optional<Entry> entry = stat(path);
        if (entry.filter(found -> found.kind() == Kind.FOLDER).isPresent()) {
            throw FileStore.refused(this, "delete", path, "it is a folder");
        }
        try {
            return entry.isPresent() && Files.deleteIfExists(locateUnfollowed(path));
        } catch (IOException e) {
            throw failure("delete", path, e);
        }
    }

    @Override
    public boolean move(String from, String to) {
        if (stat(to).isPresent()) {
            return false;
        }
        try {
            // A copy would part the file from a sender that still writes to it.
            Files.move(locateUnfollowed(from), locateUnfollowed(to), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (IOException e) {
            if (stat(from).isEmpty()) {
                return false;
            }
            throw failure("move", from, e);
        }
    }

    @Override
    public void makeFolder(String folder) {
        try {
            Files.createDirectories(locate(folder));
        } catch (IOException e) {
            throw failure("make the folder", folder, e);
        }
    }

    @Override
    public void removeFolder(String folder) {
        try {
            if (stat(folder).filter(entry -> entry.kind() == Kind.FOLDER).isPresent()) {
                Files.deleteIfExists(locateUnfollowed(folder));
            }
        } catch (IOException e) {
            if (!(e instanceof DirectoryNotEmptyException)) {
                throw failure("remove the folder", folder, e);
            }
        }
    }

    private Path locate(String path) {
        return resolve(path).path();
    }

    /** For acting on a link itself. */
    private Path locateUnfollowed(String path) {
        String last = FileStore.nameOf(path);
        return last.equals("..") || path.startsWith("/")
                ? locate(path)
                : locate(FileStore.folderOf(path)).resolve(last);
    }

    private Optional<Entry> entry(String path, Path file) {
        try {
            BasicFileAttributes found =
                    Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            Kind kind = found.isRegularFile() ? Kind.FILE : found.isDirectory() ? Kind.FOLDER : Kind.OTHER;
            return Optional.of(
                    new Entry(path, kind, found.size(), found.lastModifiedTime().toInstant()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("look at", path, e);
        }
    }

    /** A share that is not mounted must not pass for a folder whose files have gone. */
    private void requireRoot() {
        if (!Files.isDirectory(root)) {
            throw new PumphouseException(
                    ErrorCode.UNAVAILABLE,
                    Location.named("connection '" + name + "'"),
                    "there is no folder " + root + "; make or mount it");
        }
    }

    private PumphouseException failure(String act, String path, IOException cause) {
        String reason = cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage();
        return FileStore.refused(
                this, act, path, requireNonNullElse(reason, cause.getClass().getSimpleName()));
    }

    private boolean hasLinkBelowRoot(Path path) {
        for (Path part = path; !part.equals(root); part = requireNonNull(part.getParent())) {
            if (Files.isSymbolicLink(part)) {
                return true;
            }
        }
        return false;
    }

    /** Follows the links in the part of the path that exists. */
    private static Path withoutLinks(Path path) throws IOException {
        Path existing = path;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        return existing.toRealPath().resolve(existing.relativize(path));
    }
}
