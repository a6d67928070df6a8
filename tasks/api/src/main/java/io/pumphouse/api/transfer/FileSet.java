package io.pumphouse.api.transfer;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.FileStore.Entry;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.FilePattern;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files that a setting names.
 *
 * @param inConnection false if the path starts at the package's folder
 */
public record FileSet(FilePattern.Files named, boolean inConnection) {
    /** The outputs of a step that acts on files. */
    public static final Map<String, DataType> OUTPUTS = Map.of("files", DataType.LONG, "bytes", DataType.LONG);

    public static final Schema LISTING = Schema.of(
            new Column("path", DataType.STRING),
            new Column("name", DataType.STRING),
            new Column("size", DataType.LONG),
            new Column("modified", DataType.TIMESTAMPTZ));

    public static FileSet of(FilePattern pattern, Variables variables, @Nullable FileStore connection) {
        FilePattern.Files named = pattern.files(variables, connection);
        variables.places().checkListing(named.store(), named.pattern());
        return new FileSet(named, connection != null);
    }

    public static Map<String, Value> outputs(List<Entry> files) {
        return Map.of(
                "files",
                Value.of(files.size()),
                "bytes",
                Value.of(files.stream().mapToLong(Entry::size).sum()));
    }

    public static Rowset rows(List<Entry> files) {
        return new Rowset(LISTING, files.stream().map(FileSet::row).toList());
    }

    private static List<Value> row(Entry file) {
        return List.of(
                Value.of(file.path()),
                Value.of(FileStore.nameOf(file.path())),
                Value.of(file.size()),
                new Value(
                        DataType.TIMESTAMPTZ,
                        file.modified().truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC)));
    }

    public FileStore store() {
        return named.store();
    }

    /** One of the files of a local folder, named as it is below the pattern's folder. */
    public LocalFile local(Entry file) {
        return new LocalFile(((LocalFolder) store()).resolve(file.path()).path(), named.nameOf(file));
    }

    public List<Entry> files() {
        return isThere() ? named.pattern().files(store()) : List.of();
    }

    /** Fails if there are none. */
    public List<Entry> requiredFiles() {
        List<Entry> files = files();
        if (files.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    null,
                    "no file in '" + store().name() + "' matches "
                            + RowErrors.quote(named.pattern().toString())
                            + "; check its name and folder, or add 'allowEmpty: true'");
        }
        return files;
    }

    /** Fails if the setting names a folder, whose files were probably meant. */
    public List<Entry> listedFiles() {
        String text = named.pattern().toString();
        if (named.pattern().isLiteral()
                && isThere()
                && store().stat(text)
                        .filter(entry -> entry.kind() == FileStore.Kind.FOLDER)
                        .isPresent()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, RowErrors.quote(text) + " is a folder; add /* for the files in it");
        }
        return files();
    }

    public List<Entry> delete() {
        List<Entry> files = listedFiles();
        files.forEach(file -> store().delete(file.path()));
        return files;
    }

    /** A connection's missing folder is an outage, but a folder that the package names is just not there. */
    private boolean isThere() {
        return inConnection
                || Files.isDirectory(((LocalFolder) store()).resolve("").path());
    }
}
