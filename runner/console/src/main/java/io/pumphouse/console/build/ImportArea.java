package io.pumphouse.console.build;

import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import io.pumphouse.console.HttpProblem;
import io.pumphouse.console.api.Area;
import io.pumphouse.console.api.Call;
import io.pumphouse.console.api.Endpoint;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.FilePreview;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.PreviewReader;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.debug.DebugSession;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.PackageSource;
import io.pumphouse.engine.run.Arguments;
import io.pumphouse.engine.run.Runner;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The import wizard: look at a file or table, then copy it, or save the package that would. */
public record ImportArea(Engine engine, Samples samples, Runner runner) implements Area {
    private static final int ROWS_SHOWN = 20;
    private static final long ROWS_TYPED = 1_000_000;

    public record Place(String name, boolean folder) {}

    public record Places(List<Place> connections) {}

    public record Tables(List<Listed> tables) {}

    public record Listed(String name) {}

    /** {@code parts} are a file's sheets or tables, one of which the setting {@code partSetting} picks. */
    public record Look(
            List<String> parts,
            String partSetting,
            List<String> columns,
            List<String> types,
            List<List<@Nullable String>> rows,
            @Nullable String problem) {}

    public record Saving(String name, ImportPlan plan) {}

    public record Saved(String yaml) {}

    @Override
    public List<Endpoint<?>> endpoints() {
        return List.of(
                Endpoint.get("/api/import/connections", Role.DESIGNER, "List the databases and folders")
                        .aboutAllPackages()
                        .answers(Places.class, call -> places()),
                Endpoint.get("/api/import/connections/{connection}", Role.DESIGNER, "List a database's tables")
                        .aboutAllPackages()
                        .answers(
                                Tables.class,
                                call -> new Tables(
                                        database(new Name(call.path("connection"), Location.named("connection")))
                                                .tables()
                                                .stream()
                                                .map(table -> new Listed(table.spelling()))
                                                .toList())),
                Endpoint.post("/api/import/look", Role.DESIGNER, "Preview a file or table")
                        .takes(ImportPlan.Origin.class)
                        .changesNothing()
                        .aboutAllPackages()
                        .answers(Look.class, this::look),
                Endpoint.post("/api/import/runs", Role.DESIGNER, "Copy a file or table")
                        .takes(ImportPlan.class)
                        .aboutAllPackages()
                        .answers(Json.class, this::run),
                Endpoint.post("/api/import/packages", Role.DESIGNER, "Save a copy as a package")
                        .takes(Saving.class)
                        .aboutAllPackages()
                        .answers(Saved.class, this::save));
    }

    private Places places() {
        return new Places(engine.connections().all(NamedConnection.class).stream()
                .filter(connection -> connection instanceof Database || connection instanceof LocalFolder)
                .map(connection -> new Place(connection.name(), connection instanceof LocalFolder))
                .toList());
    }

    private Database database(Name name) {
        return engine.connections().get(name, Database.class);
    }

    private Look look(Call<ImportPlan.Origin> call) {
        ImportPlan.Origin from = call.request();
        if (from.sample() == null) {
            try (RowReader reader = database(from.name(from.connection())).read(from.name(from.table()), List.of())) {
                List<List<@Nullable String>> rows = firstRows(reader);
                return new Look(List.of(), "", reader.schema().names(), types(reader.schema(), Map.of()), rows, null);
            }
        }
        LocalFile file = samples.file(from.sample(), call.user());
        FileFormat format = new Formats(engine.components().formats()).toRead(file, null);
        List<String> parts = format.tables(file, ReadOptions.of(null, null));
        try (PreviewReader reader = new FilePreview(file, from.spelt()).open(0)) {
            List<List<@Nullable String>> rows = firstRows(reader);
            return new Look(
                    parts,
                    format.tableSetting(),
                    reader.schema().names(),
                    types(reader.schema(), reader.survey(ROWS_TYPED).types()),
                    rows,
                    null);
        } catch (PumphouseException e) {
            // Such as a question about the sheet, which the page must be able to answer.
            return new Look(parts, format.tableSetting(), List.of(), List.of(), List.of(), e.getMessage());
        }
    }

    private static List<List<@Nullable String>> firstRows(RowReader reader) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        Batch batch;
        while (rows.size() < ROWS_SHOWN && (batch = reader.next(rejected -> {})) != null) {
            for (int row = 0; row < batch.size() && rows.size() < ROWS_SHOWN; row++) {
                rows.add(batch.texts(row).stream().map(DebugSession::shorten).toList());
            }
        }
        return rows;
    }

    private static List<String> types(Schema schema, Map<String, DataType> found) {
        return schema.columns().stream()
                .map(column -> found.getOrDefault(column.name(), column.type()).toString())
                .toList();
    }

    private Json run(Call<ImportPlan> call) throws IOException {
        ImportPlan plan = call.request();
        DataPackage pack = compile(plan, "import");
        String sample = plan.from().sample();
        call.note("to " + plan.to().connection() + "/" + plan.to().name());
        try (Arguments arguments =
                samples.arguments(pack, Map.of(), sample == null ? null : samples.file(sample, call.user()), engine)) {
            return runner.run(pack, arguments).summary();
        }
    }

    private Saved save(Call<Saving> call) throws IOException {
        // A valid package's name is a plain file name too.
        PackageSource source =
                compile(call.request().plan(), call.request().name()).source();
        Files.createDirectories(source.folder());
        try {
            Files.writeString(source.file(), source.text(), StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw HttpProblem.conflict("there is a package of this name already; choose another");
        }
        call.note(call.request().name());
        return new Saved(source.text());
    }

    private DataPackage compile(ImportPlan plan, String name) {
        if (plan.columns().isEmpty()) {
            throw HttpProblem.badMessage("no column is chosen; choose at least one");
        }
        boolean toFile = engine.connections()
                        .get(new Name(plan.to().connection(), Location.named("destination")), NamedConnection.class)
                instanceof LocalFolder;
        Path file = engine.configuration().packages().resolve(FileStore.bareName(name) + ".yaml");
        return engine.compiler().compile(PackageSource.of(file, plan.text(name, toFile)));
    }
}
