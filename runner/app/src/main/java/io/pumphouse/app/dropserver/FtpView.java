package io.pumphouse.app.dropserver;

import java.nio.file.Path;
import org.apache.ftpserver.ftplet.FileSystemView;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpFile;

/** A {@link Home} with FTP's working folder. */
final class FtpView implements FileSystemView {
    private final Home home;
    private Path working;

    FtpView(Home home) {
        this.home = home;
        this.working = home.folder();
    }

    Home home() {
        return home;
    }

    Path resolve(String name) throws Refusal {
        return home.resolve(name.startsWith("/") ? name : home.nameOf(working) + "/" + name);
    }

    @Override
    public FtpFile getHomeDirectory() {
        return new FtpEntry(home, home.folder());
    }

    @Override
    public FtpFile getWorkingDirectory() {
        return new FtpEntry(home, working);
    }

    @Override
    public boolean changeWorkingDirectory(String name) throws FtpException {
        FtpEntry entry = getFile(name);
        if (entry.isDirectory()) {
            working = entry.getPhysicalFile();
        }
        return entry.isDirectory();
    }

    @Override
    public FtpEntry getFile(String name) throws FtpException {
        try {
            return new FtpEntry(home, resolve(name));
        } catch (Refusal e) {
            throw new FtpException(e);
        }
    }

    @Override
    public boolean isRandomAccessible() {
        return false;
    }

    @Override
    public void dispose() {}
}
