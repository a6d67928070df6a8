package io.pumphouse.routes.drop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Companions;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.Specimen;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A dropped file with its companions, such as a table's memo file. A run has one input, so a file that has any travels
 * with them in a zip, which {@code read} knows by its content. They are thus hashed, kept and retried as one.
 */
record Parcel(FileStore.Entry file, List<FileStore.Entry> companions) {
    /** The same files must make the same zip on any worker at any time. */
    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** {@code folder} is the listing that holds the file. */
    static Parcel among(List<FileStore.Entry> folder, FileStore.Entry file) {
        return new Parcel(
                file,
                Companions.of(file.path()).stream()
                        .flatMap(extension -> companion(folder, file, extension))
                        .toList());
    }

    private static Stream<FileStore.Entry> companion(
            List<FileStore.Entry> folder, FileStore.Entry file, String extension) {
        List<FileStore.Entry> files = folder.stream()
                .filter(entry -> entry.kind() == FileStore.Kind.FILE)
                .toList();
        return LocalFile.companionAmong(
                        files.stream().map(FileStore.Entry::path).toList(), file.path(), extension)
                .stream()
                .flatMap(path -> files.stream().filter(entry -> entry.path().equals(path)));
    }

    /** The paths of a file and then its companions, as they are now. */
    static List<String> pathsAt(FileStore store, String path) {
        return Companions.of(path).isEmpty()
                ? List.of(path)
                : among(
                                store.list(FileStore.folderOf(path)),
                                new FileStore.Entry(path, FileStore.Kind.FILE, 0, Instant.EPOCH))
                        .paths();
    }

    List<String> paths() {
        return entries().map(FileStore.Entry::path).toList();
    }

    /** One entry that changes when any of the files does. */
    FileStore.Entry asOne() {
        return new FileStore.Entry(
                file.path(),
                file.kind(),
                entries().mapToLong(FileStore.Entry::size).sum(),
                entries()
                        .map(FileStore.Entry::modified)
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
    }

    private Stream<FileStore.Entry> entries() {
        return Stream.concat(Stream.of(file), companions.stream());
    }

    /** One from before {@code time} may be left over from an earlier table. */
    boolean hasMemoFileSince(Instant time) {
        return companions.stream()
                .anyMatch(entry ->
                        Companions.isMemoFile(entry.path()) && entry.modified().isAfter(time));
    }

    /** Reads the file, if its name is that of a table. */
    boolean needsMemoFile(FileStore store) {
        if (Companions.of(file.path()).isEmpty()) {
            return false;
        }
        ByteArrayOutputStream head = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, Math.max(0, Math.min(length, Specimen.HEAD_BYTES - size())));
            }
        };
        try {
            store.read(file.path(), 0, head);
        } catch (IOException e) {
            throw PumphouseException.of(e);
        }
        return Formats.installed().all().stream().anyMatch(format -> format.hasMemoFile(head.toString(ISO_8859_1)));
    }

    /** Saves a lone file as it is, and several as a zip. */
    static void save(FileStore store, List<String> paths, Path target) throws IOException {
        if (paths.size() == 1) {
            store.download(paths.get(0), target);
            return;
        }
        Path part = target.resolveSibling(target.getFileName() + "-part");
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
            for (String path : paths) {
                store.download(path, part);
                zip.putNextEntry(storedEntry(FileStore.nameOf(path), part));
                Files.copy(part, zip);
            }
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private static ZipEntry storedEntry(String name, Path content) throws IOException {
        CheckedOutputStream checksum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(NO_TIME);
        entry.setSize(Files.copy(content, checksum));
        entry.setCrc(checksum.getChecksum().getValue());
        return entry;
    }
}
