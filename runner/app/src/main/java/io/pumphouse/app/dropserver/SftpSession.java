package io.pumphouse.app.dropserver;

import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHLimitsExtensionInfo;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpSubsystem;
import org.apache.sshd.sftp.server.SftpSubsystemConfigurator;

/** One client's SFTP requests. SSHD lists and reads; every change goes through the {@link Home}. */
final class SftpSession extends SftpSubsystem {
    static final List<String> EXTENSIONS =
            List.of("posix-rename@openssh.com", "fsync@openssh.com", "limits@openssh.com");

    private final Home home;

    /** The length of write that the client was told to use, or 0 if it has not asked. */
    private int blockSize;

    SftpSession(ChannelSession channel, SftpSubsystemConfigurator configurator, Home home) {
        super(channel, configurator);
        this.home = home;
    }

    @Override
    protected Path resolveFile(String name) throws IOException {
        return fileSystem.getPath(home.nameOf(home.resolve(name)));
    }

    @Override
    protected String doOpen(int id, String name, int flags, int access, Map<String, Object> attributes)
            throws IOException {
        if ((access & (SftpConstants.ACE4_WRITE_DATA | SftpConstants.ACE4_APPEND_DATA)) == 0) {
            return super.doOpen(id, name, SftpConstants.SSH_FXF_OPEN_EXISTING, SftpConstants.ACE4_READ_DATA, Map.of());
        }
        if ((flags & (SftpConstants.SSH_FXF_APPEND_DATA | SftpConstants.SSH_FXF_APPEND_DATA_ATOMIC)) != 0
                || (flags & SftpConstants.SSH_FXF_ACCESS_DISPOSITION) == SftpConstants.SSH_FXF_OPEN_EXISTING) {
            throw Refusal.ofResuming();
        }
        Path file = resolveFile(name);
        String handle = generateFileHandle(file);
        handles.put(handle, new UploadHandle(this, file, handle, home.beginUpload(home.resolve(name))));
        doFSetStat(id, handle, attributes);
        return handle;
    }

    @Override
    protected void doWrite(int id, String handle, long offset, int length, byte[] data, int start, int available)
            throws IOException {
        Upload upload = validateHandle(handle, handles.get(handle), UploadHandle.class).upload;
        if (length > available) {
            upload.spoil();
            throw new Refusal("A write was cut short");
        }
        upload.write(offset, data, start, length);
    }

    /** Only a client's own request comes here. A dropped session closes its handles directly, which discards them. */
    @Override
    protected void doClose(int id, String handle) throws IOException {
        try {
            if (handles.get(handle) instanceof UploadHandle open) {
                if (blockSize > 0 && open.upload.size() > 0 && open.upload.size() % blockSize == 0) {
                    throw new Refusal("The upload looks interrupted, so it was discarded; connect and send it again");
                }
                home.publish(open.upload);
            }
        } finally {
            super.doClose(id, handle);
        }
    }

    /**
     * On Ctrl-C, OpenSSH stops after a whole block and closes the file as if it had finished. A random block size gives
     * that away: a complete file seldom ends on a block's edge, and then not again in the next session.
     */
    @Override
    protected OpenSSHLimitsExtensionInfo getOpenSSHLimitsExtensionInfo(int id, ChannelSession channel)
            throws IOException {
        OpenSSHLimitsExtensionInfo limits = super.getOpenSSHLimitsExtensionInfo(id, channel);
        if (blockSize == 0) {
            // Odd, since the sizes of real files favour powers of two.
            blockSize = ThreadLocalRandom.current().nextInt(200_000, 250_000) | 1;
        }
        limits.maxWriteLength = blockSize;
        return limits;
    }

    /** Every upload is synchronised when it is closed, and nothing of it lasts otherwise. */
    @Override
    protected void doOpenSSHFsync(int id, String handle) throws IOException {
        validateHandle(handle, handles.get(handle), UploadHandle.class);
    }

    @Override
    protected Map<String, Object> doStat(int id, String name, int flags) throws IOException {
        Path file = home.resolve(name);
        return attributesOf(uploadTo(file)
                .map(SftpSession::entryOf)
                .or(() -> home.find(file))
                .orElseThrow(() -> new NoSuchFileException(name)));
    }

    @Override
    protected Map<String, Object> doLStat(int id, String name, int flags) throws IOException {
        return doStat(id, name, flags);
    }

    @Override
    protected Map<String, Object> doFStat(int id, String handle, int flags) throws IOException {
        return handles.get(handle) instanceof UploadHandle open
                ? attributesOf(entryOf(open.upload))
                : super.doFStat(id, handle, flags);
    }

    @Override
    protected void doFSetStat(int id, String handle, Map<String, ?> attributes) throws IOException {
        Handle open = validateHandle(handle, handles.get(handle), Handle.class);
        if (attributes.get("size") instanceof Number size) {
            validateHandle(handle, open, UploadHandle.class).upload.announceSize(size.longValue());
        }
    }

    /** Clients set modes, owners and times as a matter of course, so those are accepted, and ignored. */
    @Override
    protected void doSetStat(
            int id, String name, int command, String extension, Map<String, ?> attributes, Boolean followLinks)
            throws IOException {
        Object present = doStat(id, name, 0).get("size");
        if (attributes.get("size") instanceof Long size && !size.equals(present)) {
            uploadTo(home.resolve(name))
                    .orElseThrow(() -> new Refusal("A delivered file cannot be resized"))
                    .announceSize(size);
        }
    }

    @Override
    protected void doRename(int id, String from, String to, Collection<CopyOption> options) throws IOException {
        home.rename(home.resolve(from), home.resolve(to));
    }

    @Override
    protected void doMakeDirectory(int id, String name, Map<String, ?> attributes) throws IOException {
        home.createFolder(home.resolve(name));
    }

    /** A client that deletes what it is still sending has given it up. */
    @Override
    protected void doRemoveFile(int id, String name) throws IOException {
        Path file = home.resolve(name);
        Optional<Upload> upload = uploadTo(file);
        if (upload.isPresent()) {
            upload.get().spoil();
        } else {
            home.delete(file);
        }
    }

    @Override
    protected void doRemoveDirectory(int id, String name) throws IOException {
        Path folder = home.resolve(name);
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(name);
        }
        home.delete(folder);
    }

    @Override
    protected void createLink(int id, String existing, String link, boolean symbolic) throws IOException {
        throw new Refusal("Links cannot be made");
    }

    @Override
    protected void executeExtendedCommand(Buffer request, int id, String extension) throws IOException {
        if (EXTENSIONS.contains(extension)) {
            super.executeExtendedCommand(request, id, extension);
        } else {
            doUnsupportedExtension(request, id, extension);
        }
    }

    private Optional<Upload> uploadTo(Path file) {
        for (Handle handle : handles.values()) {
            if (handle instanceof UploadHandle open && open.upload.target().equals(file)) {
                return Optional.of(open.upload);
            }
        }
        return Optional.empty();
    }

    private static Home.Entry entryOf(Upload upload) {
        return new Home.Entry(false, upload.size(), Instant.now());
    }

    private static Map<String, Object> attributesOf(Home.Entry entry) {
        return Map.of(
                "isDirectory", entry.isFolder(),
                "isRegularFile", !entry.isFolder(),
                "size", entry.size(),
                "lastModifiedTime", FileTime.from(entry.modified()),
                "lastAccessTime", FileTime.from(entry.modified()),
                "permissions", PosixFilePermissions.fromString(entry.isFolder() ? "rwxr-xr-x" : "rw-r--r--"));
    }

    private static final class UploadHandle extends Handle {
        private final Upload upload;

        UploadHandle(SftpSession session, Path file, String handle, Upload upload) {
            super(session, file, handle);
            this.upload = upload;
        }

        @Override
        public void close() throws IOException {
            try (upload) {
                super.close();
            }
        }
    }
}
