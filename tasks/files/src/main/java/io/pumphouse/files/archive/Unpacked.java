package io.pumphouse.files.archive;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.parts.PartStream;
import io.pumphouse.files.records.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipException;

/** What has been taken out of an archive. It is on disk while it has a user, and is unpacked again for a later one. */
final class Unpacked {
    private final LocalFile archive;
    private final Scratch scratch = new Scratch();
    private final Map<Path, Extraction> contents = new LinkedHashMap<>();
    private long bytes;
    private int users = 1;

    @FunctionalInterface
    interface Extraction {
        void writeTo(OutputStream copy) throws IOException;
    }

    Unpacked(LocalFile archive) {
        this.archive = archive;
    }

    /** Refuses at once what would be too large. */
    void expect(long size) {
        long most = PartStream.mostBytes() >> 20;
        if ((bytes + size) >> 20 >= most) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    archive,
                    "it unpacks to " + most + " MB or more, which is the limit; split it, or raise the system property "
                            + PartStream.LIMIT_PROPERTY);
        }
    }

    /** Copies within the limit. */
    void copy(InputStream content, OutputStream copy) throws IOException {
        byte[] buffer = new byte[64 * 1024];
        for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
            expect(count);
            bytes += count;
            copy.write(buffer, 0, count);
        }
    }

    synchronized Path add(Extraction extraction) {
        Path path = scratch.newFile();
        contents.put(path, extraction);
        extract(path, extraction);
        return path;
    }

    private void extract(Path path, Extraction extraction) {
        try (OutputStream copy = Files.newOutputStream(path)) {
            extraction.writeTo(copy);
        } catch (ZipException | EOFException e) {
            throw InputFiles.damaged(archive, "it cannot be unpacked");
        } catch (IOException e) {
            throw InputFiles.failure(archive, e);
        }
    }

    /** Adds a user, who must {@link #release} even if this fails. */
    synchronized void acquire() {
        if (users++ == 0) {
            bytes = 0;
            try {
                scratch.restore();
            } catch (IOException e) {
                throw InputFiles.failure(archive, e);
            }
            contents.forEach(this::extract);
        }
    }

    synchronized void release() {
        if (--users == 0) {
            scratch.close();
        }
    }
}
