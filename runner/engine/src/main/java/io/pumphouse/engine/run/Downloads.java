package io.pumphouse.engine.run;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.LocalFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The copies that a run, or one try at a step, reads in place of files elsewhere. Closing it removes them. */
final class Downloads implements AutoCloseable {
    private record Remote(FileStore store, String path) {}

    private final Supplier<Spool> spool;
    private final Map<Remote, Path> copies = new HashMap<>();
    private final List<Path> others = new ArrayList<>();

    Downloads(Supplier<Spool> spool) {
        this.spool = spool;
    }

    /** Has none of these copies, so it reads each file as it is now. */
    Downloads anew() {
        return new Downloads(spool);
    }

    synchronized Path hold(byte[] content) {
        Path copy = spool.get().newFile();
        others.add(copy);
        try {
            return Files.write(copy, content);
        } catch (IOException e) {
            throw PumphouseException.of(e);
        }
    }

    /** The file itself if it is local, else a copy, which is the same each time. */
    synchronized LocalFile fetch(FileStore store, String path) {
        if (store instanceof LocalFolder folder) {
            return folder.resolve(path);
        }
        Path copy = copies.computeIfAbsent(new Remote(store, path), this::download);
        return new LocalFile(copy, path, extension -> companion(store, path, extension));
    }

    private Optional<LocalFile> companion(FileStore store, String path, String extension) {
        String folder = FileStore.folderOf(path);
        List<String> names = store.list(folder).stream()
                .filter(entry -> entry.kind() == FileStore.Kind.FILE)
                .map(entry -> FileStore.nameOf(entry.path()))
                .toList();
        return LocalFile.companionAmong(names, FileStore.nameOf(path), extension)
                .map(name -> fetch(store, FileStore.join(folder, name)));
    }

    private Path download(Remote file) {
        Path copy = spool.get().newFile();
        try {
            file.store().download(file.path(), copy);
            return copy;
        } catch (IOException e) {
            Spool.remove(copy);
            throw new PumphouseException(
                    ErrorCode.UNAVAILABLE,
                    Location.named(file.path()),
                    "the file cannot be copied to this machine (" + e.getMessage() + "); make room in the data folder",
                    e);
        } catch (RuntimeException e) {
            Spool.remove(copy);
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        copies.values().forEach(Spool::remove);
        copies.clear();
        others.forEach(Spool::remove);
        others.clear();
    }
}
