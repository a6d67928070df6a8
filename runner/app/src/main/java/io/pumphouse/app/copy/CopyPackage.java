package io.pumphouse.app.copy;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.TableListing;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.FilePreview;
import io.pumphouse.engine.PreviewReader;
import io.pumphouse.engine.yaml.YamlText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the package that copies one side to the other, with a step for each table. */
public final class CopyPackage {
    private static final String TABLE_PLACE = "{table}";
    private static final List<String> PART_KEYS = List.of("sheet", "sheets", "table", "entry");

    /** {@code read} and {@code write} hold further settings of those nodes, as YAML text. */
    public record Request(
            Side from,
            Side to,
            @Nullable String query,
            Map<String, String> read,
            Map<String, String> write,
            long maxErrors) {}

    /** One table to copy, with the settings of {@code read} that find it. */
    private record Part(String name, Map<String, String> read) {}

    private final Request request;
    private final Engine engine;
    private final Path folder;

    /** Paths in the package will start at {@code folder}. */
    public CopyPackage(Request request, Engine engine, Path folder) {
        this.request = request;
        this.engine = engine;
        this.folder = folder;
    }

    public String text(String name) {
        if (request.from().equals(request.to())) {
            throw wrong("FROM and TO are the same; copy to another place");
        }
        List<Part> parts =
                request.from() instanceof Side.InFile file ? partsOf(file) : partsOf((Side.InDatabase) request.from());
        StringBuilder text = new StringBuilder("name: " + YamlText.literal(name) + "\nsteps:\n");
        Set<String> taken = new HashSet<>();
        for (Part part : parts) {
            String step = identifier(part.name());
            if (!taken.add(step)) {
                throw wrong("two tables would both be called '" + step + "'; copy them one at a time");
            }
            Map<String, String> read = new LinkedHashMap<>(part.read());
            request.read().forEach((key, value) -> read.put(key, YamlText.typed("--with", key, value)));
            Map<String, String> write = destination(part, parts.size());
            request.write().forEach((key, value) -> write.put(key, YamlText.typed("--write", key, value)));
            if (request.from() instanceof Side.InFile from && keepsCellsAsText(write) && !read.containsKey("columns")) {
                declareColumns(from, read);
            }
            text.append("  - name: ").append(step).append('\n');
            if (request.maxErrors() != 0) {
                text.append("    maxErrors: ").append(request.maxErrors()).append('\n');
            }
            text.append("    flow:\n").append((YamlText.node("read", read) + YamlText.node("write", write)).indent(6));
        }
        return text.toString();
    }

    /** These formats have types, but take each cell as its file had it. Tables and the other formats type them. */
    private boolean keepsCellsAsText(Map<String, String> write) {
        return request.to() instanceof Side.InFile to
                && ("." + write.getOrDefault("format", to.name())).matches("(?is).*\\.(xlsx|jsonl?|ndjson)(\\.gz)?");
    }

    private static void declareColumns(Side.InFile from, Map<String, String> read) {
        Map<String, String> settings = new LinkedHashMap<>();
        // A preview fills in no variables, so it needs no escape from them.
        read.forEach((key, value) -> settings.put(key, value.replace("$${", "${")));
        try (PreviewReader reader = new FilePreview(new LocalFile(from.path(), from.name()), settings).open(0)) {
            String columns = reader.survey(Long.MAX_VALUE).types().entrySet().stream()
                    .filter(column -> !column.getValue().equals(DataType.STRING))
                    .map(column -> YamlText.literal(column.getKey()) + ": " + column.getValue())
                    .collect(Collectors.joining(", ", "{ ", " }"));
            if (columns.contains(":")) {
                read.put("columns", columns);
            }
        }
    }

    private List<Part> partsOf(Side.InDatabase from) {
        String connection = YamlText.literal(from.connection());
        if (request.query() != null) {
            if (from.table() != null || takesMany()) {
                throw wrong("--query reads from @connection, and goes to one table or file; name that in TO");
            }
            return List.of(
                    new Part("query", settings("connection", connection, "query", YamlText.literal(request.query()))));
        }
        if (from.table() != null) {
            String bare = from.table().replaceAll("^[^\"]*\\.|\"", "");
            return List.of(new Part(bare, settings("connection", connection, "table", YamlText.literal(from.table()))));
        }
        Database database =
                engine.connections().get(new Name(from.connection(), Location.named("FROM")), Database.class);
        List<Part> parts = database.tables().stream()
                .filter(table -> table.kind() == TableListing.Kind.TABLE)
                .map(table -> new Part(
                        table.name(), settings("connection", connection, "table", YamlText.literal(table.spelling()))))
                .toList();
        if (parts.isEmpty()) {
            throw wrong("'" + from.connection() + "' has no tables; check its URL");
        }
        return parts;
    }

    private List<Part> partsOf(Side.InFile from) {
        if (request.query() != null) {
            throw wrong("--query reads from a database; give FROM as @connection");
        }
        String file = path(from.path());
        List<Part> parts = new ArrayList<>();
        if (takesMany() && PART_KEYS.stream().noneMatch(request.read()::containsKey)) {
            LocalFile local = new LocalFile(from.path(), from.name());
            FileFormat format = new Formats(engine.components().formats()).toRead(local, null);
            for (String table :
                    format.tables(local, ReadOptions.of(null, request.read().get("password")))) {
                parts.add(new Part(table, settings("file", file, format.tableSetting(), YamlText.literal(table))));
            }
        }
        if (parts.size() > 1 || (parts.size() == 1 && !parts.get(0).read().containsKey("sheet"))) {
            return parts;
        }
        // A lone sheet is often just "Sheet1", so the file's name is the better one.
        String named = request.read().getOrDefault("sheet", request.read().getOrDefault("table", ""));
        return List.of(new Part(
                named.matches("\\d*") ? from.name().replaceAll("(\\.[^.]*)?(\\.gz|\\.zip)?$", "") : named,
                settings("file", file)));
    }

    private boolean takesMany() {
        return request.to() instanceof Side.InFile file
                ? file.path().toString().contains(TABLE_PLACE) || holdsTables(file)
                : ((Side.InDatabase) request.to()).table() == null;
    }

    private static boolean holdsTables(Side.InFile file) {
        return file.name().matches("(?i).*\\.(accdb|mdb)");
    }

    private Map<String, String> destination(Part part, int parts) {
        if (parts > 1 && !takesMany()) {
            throw wrong("there are " + parts
                    + " tables to copy; give TO as @connection, as an Access file, or as files such as out/"
                    + TABLE_PLACE + ".csv");
        }
        if (request.to() instanceof Side.InDatabase to) {
            // Names that need no quotes are the ones that people can query.
            String table = requireNonNullElse(to.table(), identifier(part.name()));
            return settings(
                    "connection",
                    YamlText.literal(to.connection()),
                    "table",
                    YamlText.literal(table),
                    "create",
                    "true");
        }
        Side.InFile to = (Side.InFile) request.to();
        String safeName = part.name().replaceAll("[/\\\\:*?\"<>|\\p{Cntrl}]|^\\.", "_");
        Map<String, String> write =
                settings("file", path(Path.of(to.path().toString().replace(TABLE_PLACE, safeName))));
        if (holdsTables(to)) {
            write.put("table", YamlText.literal(part.name()));
        }
        return write;
    }

    /** Relative where the file lies near the package, so that the two can move together. */
    private String path(Path file) {
        Path project = requireNonNullElse(folder.getParent(), folder);
        boolean near = file.startsWith(folder) || (project.getParent() != null && file.startsWith(project));
        return YamlText.literal(
                (near ? folder.relativize(file) : file).toString().replace(File.separatorChar, '/'));
    }

    private static String identifier(String name) {
        String words = name.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
        return words.matches("\\p{L}.*") ? words : "t_" + words;
    }

    private static Map<String, String> settings(String... keysAndValues) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return settings;
    }

    private static PumphouseException wrong(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, Location.named("command line"), problem);
    }
}
