package io.pumphouse.engine.config;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A local folder that paths cannot leave. */
public record Folder(String name, Path root) implements FileStore {
    @Override
    public LocalFile resolve(String path) {
        try {
            Path realRoot = withoutLinks(root);
            Path wanted = root.resolve(path).normalize();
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

    /** Follows the links in the part of the path that exists. */
    private static Path withoutLinks(Path path) throws IOException {
        Path existing = path;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        return existing.toRealPath().resolve(existing.relativize(path));
    }
}
