package io.pumphouse.database;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Name;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The file that an embedded database's URL names.
 *
 * @param options the rest of the URL, from its separator on
 */
public record DatabaseFile(Path path, String options) {
    public static DatabaseFile of(Name name, String url, String prefix, char separator, Path base) {
        int end = url.indexOf(separator) < 0 ? url.length() : url.indexOf(separator);
        String path = url.substring(prefix.length(), end).replaceFirst("^file:", "");
        String options = url.substring(end);
        // Each pooled connection would have a memory database of its own.
        if (path.isBlank() || path.startsWith(":") || path.indexOf('\0') >= 0 || options.contains("mode=memory")) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    name.location(),
                    "the url names no file; write one such as " + prefix + "data.db");
        }
        return new DatabaseFile(base.resolve(path).toAbsolutePath().normalize(), options);
    }

    /** Makes the file's folder, if need be, and returns the URL to open it with. */
    public String prepare(String prefix) {
        Path folder = requireNonNullElse(path.getParent(), path);
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new PumphouseException(
                    ErrorCode.LOGIN_REFUSED,
                    Location.named(path.toString()),
                    "cannot make the folder " + folder + "; check the connection's url",
                    e);
        }
        return prefix + path + options;
    }
}
