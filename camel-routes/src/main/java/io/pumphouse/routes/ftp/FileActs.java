package io.pumphouse.routes.ftp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.FileStore.Entry;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.connection.Wildcard;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.FilePattern;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.task.FileSetting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of an {@code ftp} step. Each act may be repeated after a crash, and returns the files that it acted on. */
final class FileActs {
    private static final Schema LISTING = Schema.of(
            new Column("path", DataType.STRING),
            new Column("name", DataType.STRING),
            new Column("size", DataType.LONG),
            new Column("modified", DataType.TIMESTAMPTZ));

    private final FtpTask.Settings settings;
    private final FileStore server;
    private final @Nullable LocalFolder local;
    private final StepContext context;
    private final Variables variables;

    FileActs(FtpTask.Settings settings, FileStore server, @Nullable LocalFolder local, StepContext context) {
        this.settings = settings;
        this.server = server;
        this.local = local;
        this.context = context;
        this.variables = context.variables();
    }

    List<Entry> run() throws IOException {
        if (settings.get() != null) {
            return get(settings.get().files(variables, server));
        }
        if (settings.put() != null) {
            return put(settings.put().files(variables, local));
        }
        if (settings.list() != null) {
            return list(settings.list().files(variables, server).pattern());
        }
        if (settings.move() != null) {
            return move(settings.move().files(variables, server));
        }
        if (settings.delete() != null) {
            List<Entry> files =
                    settings.delete().files(variables, server).pattern().files(server);
            files.forEach(file -> server.delete(file.path()));
            return files;
        }
        if (settings.makeFolder() != null) {
            server.makeFolder(remoteFolder(settings.makeFolder()));
        } else {
            server.removeFolder(remoteFolder(requireNonNull(settings.removeFolder())));
        }
        return List.of();
    }

    private List<Entry> get(FilePattern.Files source) throws IOException {
        List<Entry> files = required(source, source.pattern().files(server));
        FilePattern.Place to = requireNonNull(settings.to()).folder(variables, local);
        LocalFolder folder = (LocalFolder) to.store();
        for (Entry file : files) {
            String target = FileStore.join(to.path(), newName(source, file, files));
            if (Files.notExists(folder.resolve(target).path()) || mustCopy(server, file, folder, target)) {
                server.download(
                        file.path(), context.stage(folder.resolve(target).path()));
            }
        }
        return files;
    }

    private List<Entry> put(FilePattern.Files source) throws IOException {
        LocalFolder folder = (LocalFolder) source.store();
        // A connection's missing folder is an outage, but a folder that the package names is just not there.
        boolean missing = local == null && !Files.isDirectory(folder.resolve("").path());
        List<Entry> files =
                required(source, missing ? List.of() : source.pattern().files(folder));
        String to = settings.to() == null ? "" : remoteFolder(settings.to());
        for (Entry file : files) {
            String target = FileStore.join(to, newName(source, file, files));
            if (mustCopy(folder, file, server, target)) {
                server.makeFolder(FileStore.folderOf(target));
                server.upload(target, context.key(), out -> folder.read(file.path(), 0, out));
            }
        }
        return files;
    }

    private List<Entry> list(Wildcard pattern) {
        if (pattern.isLiteral()
                && server.stat(pattern.toString()).map(Entry::kind).equals(Optional.of(FileStore.Kind.FOLDER))) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    RowErrors.quote(pattern.toString()) + " is a folder; add /* to list the files in it");
        }
        List<Entry> files = pattern.files(server);
        if (settings.into() != null) {
            context.assign(
                    settings.into().text(),
                    new Rowset(LISTING, files.stream().map(FileActs::row).toList()));
        }
        return files;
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

    private List<Entry> move(FilePattern.Files source) {
        Wildcard pattern = source.pattern();
        String to = settings.to() == null ? pattern.folder() : remoteFolder(settings.to());
        List<Entry> files = new ArrayList<>(pattern.files(server));
        // With '**', what an earlier run has moved would match again.
        boolean toLiesBelow = !plain(pattern.folder()).startsWith(plain(to));
        files.removeIf(file -> toLiesBelow && plain(file.path()).startsWith(plain(to)));
        if (files.isEmpty() && pattern.isLiteral()) {
            String name = settings.as() == null ? FileStore.nameOf(pattern.toString()) : bareName(settings.as());
            if (server.stat(FileStore.join(to, name)).isEmpty()) {
                throw FileStore.noSuchFile(server, pattern.toString());
            }
            context.warn(RowErrors.quote(pattern.toString()) + " has been moved already");
        }
        for (Entry file : files) {
            moveOne(file.path(), FileStore.join(to, newName(source, file, files)));
        }
        return files;
    }

    private void moveOne(String from, String to) {
        if (plain(from).equals(plain(to))) {
            return;
        }
        server.makeFolder(FileStore.folderOf(to));
        // To some servers, a name in another letter case is the file itself.
        if (Boolean.TRUE.equals(settings.overwrite()) && !plain(from).equalsIgnoreCase(plain(to))) {
            server.delete(to);
        }
        if (!server.move(from, to)) {
            throw server.stat(from).isEmpty() ? FileStore.noSuchFile(server, from) : taken(server, to);
        }
    }

    /** One spelling for each path, between slashes. */
    private static String plain(String path) {
        return ("/" + path + "/").replaceAll("/(\\.?/)+", "/");
    }

    private String remoteFolder(FilePattern folder) {
        return folder.folder(variables, server).path();
    }

    private List<Entry> required(FilePattern.Files source, List<Entry> files) {
        if (files.isEmpty() && !settings.allowEmpty()) {
            throw new PumphouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    null,
                    "no file in '" + source.store().name() + "' matches "
                            + RowErrors.quote(source.pattern().toString())
                            + "; check its name and folder, or add 'allowEmpty: true'");
        }
        return files;
    }

    private String newName(FilePattern.Files source, Entry file, List<Entry> files) {
        TextTemplate as = settings.as();
        if (as == null) {
            return source.sentName() == null
                    ? source.pattern().relative(file)
                    : FileSetting.bareName(source.sentName());
        }
        if (files.size() > 1) {
            throw as.bad("'as' names one file, but " + files.size() + " match; narrow the pattern, or remove 'as'");
        }
        return bareName(as);
    }

    private String bareName(TextTemplate as) {
        String name = as.render(variables);
        if (!name.equals(FileSetting.bareName(name)) || name.matches("\\.{0,2}")) {
            throw as.bad(RowErrors.quote(name) + " is not a file's name; give its folder in 'to'");
        }
        return name;
    }

    /** Where nothing may be replaced, a file with the same content is the work of an earlier attempt. */
    private boolean mustCopy(FileStore from, Entry file, FileStore to, String target) throws IOException {
        if (requireNonNullElse(settings.overwrite(), true) || to.stat(target).isEmpty()) {
            return true;
        }
        if (MessageDigest.isEqual(hash(from, file.path()), hash(to, target))) {
            return false;
        }
        throw taken(to, target);
    }

    private static byte[] hash(FileStore store, String path) throws IOException {
        MessageDigest digest = Sha256.newDigest();
        store.read(path, 0, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return digest.digest();
    }

    private static PumphouseException taken(FileStore store, String path) {
        return new PumphouseException(
                ErrorCode.FILE_EXISTS,
                null,
                "'" + store.name() + "' already has another file " + RowErrors.quote(path)
                        + "; remove it, or set 'overwrite: true'");
    }
}
