package io.pumphouse.app.dropserver;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ftpserver.ftplet.FtpFile;

/** A file or folder of a {@link Home}, as FtpServer's own commands see it. */
final class FtpEntry implements FtpFile {
    private static final String OWNER = "drops";

    private interface Change {
        void make() throws IOException;
    }

    private final Home home;
    private final Path file;
    private final Optional<Home.Entry> entry;

    FtpEntry(Home home, Path file) {
        this.home = home;
        this.file = file;
        this.entry = home.find(file);
    }

    @Override
    public String getAbsolutePath() {
        return home.nameOf(file);
    }

    @Override
    public String getName() {
        return file.equals(home.folder()) ? "/" : file.getFileName().toString();
    }

    @Override
    public Path getPhysicalFile() {
        return file;
    }

    @Override
    public boolean doesExist() {
        return entry.isPresent();
    }

    @Override
    public boolean isDirectory() {
        return entry.filter(Home.Entry::isFolder).isPresent();
    }

    @Override
    public boolean isFile() {
        return doesExist() && !isDirectory();
    }

    @Override
    public long getSize() {
        return entry.map(Home.Entry::size).orElse(0L);
    }

    @Override
    public long getLastModified() {
        return entry.map(found -> found.modified().toEpochMilli()).orElse(0L);
    }

    @Override
    public boolean isHidden() {
        return false;
    }

    @Override
    public boolean isReadable() {
        return true;
    }

    @Override
    public boolean isWritable() {
        return true;
    }

    @Override
    public boolean isRemovable() {
        return true;
    }

    @Override
    public String getOwnerName() {
        return OWNER;
    }

    @Override
    public String getGroupName() {
        return OWNER;
    }

    @Override
    public int getLinkCount() {
        return 1;
    }

    @Override
    public boolean setLastModified(long time) {
        return false;
    }

    @Override
    public boolean mkdir() {
        return succeeds(() -> home.createFolder(file));
    }

    @Override
    public boolean delete() {
        return succeeds(() -> home.delete(file));
    }

    @Override
    public boolean move(FtpFile destination) {
        return succeeds(() -> home.rename(file, (Path) destination.getPhysicalFile()));
    }

    @Override
    public List<FtpEntry> listFiles() {
        try (Stream<Path> files = Files.list(file)) {
            return files.filter(child -> !Files.isSymbolicLink(child))
                    .sorted()
                    .map(child -> new FtpEntry(home, child))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public InputStream createInputStream(long offset) throws IOException {
        return Files.newInputStream(file);
    }

    @Override
    public OutputStream createOutputStream(long offset) {
        throw new UnsupportedOperationException("files are written by FtpStore");
    }

    private static boolean succeeds(Change change) {
        try {
            change.make();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
