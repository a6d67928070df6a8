package io.pumphouse.routes.task;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One file that a task reads or writes. */
public record FileSetting(
        @Doc("The file's path.") @Shorthand FileName file,

        @Doc("The connection that the path starts at. Left out, it starts at the package's folder.") @Nullable
        Name connection) {

    /** Finds a file to read, whose name is a bare one. */
    public Function<Variables, LocalFile> source(Scope scope) {
        FileStore store = connection == null ? null : scope.connection(connection, FileStore.class);
        return variables -> readable(file.locate(variables, store));
    }

    /** As {@link #source}, but empty if the path came out as null. */
    public Function<Variables, Optional<LocalFile>> optionalSource(Scope scope) {
        FileStore store = connection == null ? null : scope.connection(connection, FileStore.class);
        return variables -> file.find(variables, store).map(FileSetting::readable);
    }

    /** Finds where to write, on this machine. */
    public Function<Variables, Path> target(Scope scope) {
        FileStore store = connection == null ? null : scope.connection(connection, LocalFolder.class);
        return variables -> file.locate(variables, store).path();
    }

    private static LocalFile readable(LocalFile file) {
        if (!Files.isRegularFile(file.path())) {
            throw new PumphouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    null,
                    "there is no file " + RowErrors.quote(file.name()) + "; check its name and folder");
        }
        if (!Files.isReadable(file.path())) {
            throw new PumphouseException(
                    ErrorCode.UNREADABLE_FILE,
                    null,
                    RowErrors.quote(file.name()) + " cannot be read; check its permissions");
        }
        return new LocalFile(file.path(), FileStore.bareName(file.name()));
    }
}
