package io.pumphouse.engine;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.RowCounts;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Source;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.convert.CellTypes;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.yaml.Binder;
import io.pumphouse.engine.yaml.Interpolation;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.engine.yaml.YamlParser;
import io.pumphouse.pump.Read;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file as {@code read} sees it, outside any package. */
public final class FilePreview {
    /** The further outputs, and for each column with no type, one that holds all of its values. */
    public record Findings(Map<String, Output> outputs, Map<String, DataType> types) {}

    /** The first rows of a further output, such as a footer. */
    public record Output(Schema schema, List<List<@Nullable String>> rows) {
        private void add(Batch batch, long limit) {
            for (int row = 0; row < batch.size() && rows.size() < limit; row++) {
                rows.add(batch.texts(row));
            }
        }
    }

    private final Source.Plan plan;

    /** {@code settings} holds settings of {@code read}, each as YAML text. */
    public FilePreview(LocalFile file, Map<String, String> settings) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        Location.InText start = new Location.InText("--with", 1, 1);
        settings.forEach(
                (key, text) -> entries.put(key, new Yaml.Entry(new Yaml.Scalar(key, false, start), parse(key, text))));
        Yaml.Scalar fileKey = new Yaml.Scalar("file", false, start);
        entries.put(fileKey.text(), new Yaml.Entry(fileKey, fileKey));
        Binder binder = new Binder(new Interpolation() {
            @Override
            public Optional<String> text(Yaml.Scalar scalar) {
                return NONE.text(scalar);
            }

            @Override
            public FileName fileName(Yaml.Scalar scalar) {
                return (variables, store) -> file;
            }
        });
        plan = new Read()
                .prepare(
                        binder.bind(new Yaml.Mapping(entries, start), Read.Settings.class),
                        new FilesOnly(Formats.installed().all()));
    }

    public RowReader open() {
        return plan.open(new NoStep());
    }

    /** Reads the file to its end, keeping up to {@code limit} rows of each further output. */
    public Findings survey(long limit) {
        Map<String, Output> outputs = new LinkedHashMap<>();
        try (RowReader reader = open()) {
            reader.sideOutputs().forEach((name, schema) -> outputs.put(name, new Output(schema, new ArrayList<>())));
            Batch first = reader.next(rejected -> {});
            Map<String, DataType> types = first == null ? Map.of() : types(first);
            for (Batch batch = first; !outputs.isEmpty(); batch = reader.next(rejected -> {})) {
                reader.drainSideOutputs(
                        (name, rows) -> requireNonNull(outputs.get(name)).add(rows, limit));
                if (batch == null) {
                    break;
                }
            }
            return new Findings(outputs, types);
        }
    }

    /** A name that several columns have cannot be declared, and is left out. */
    private static Map<String, DataType> types(Batch batch) {
        List<String> names = batch.schema().names();
        Map<String, Long> uses = names.stream().collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        List<String> untyped = new ArrayList<>();
        List<CellVector> columns = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            if (batch.vector(index) instanceof CellVector cells
                    && cells.source() != null
                    && uses.getOrDefault(names.get(index), 0L) == 1) {
                untyped.add(names.get(index));
                columns.add(cells);
            }
        }
        List<DataType> found = CellTypes.infer(columns);
        Map<String, DataType> types = new LinkedHashMap<>();
        for (int index = 0; index < found.size(); index++) {
            types.put(untyped.get(index), found.get(index));
        }
        return types;
    }

    /** One character, such as a delimiter, is taken as it is, though YAML would claim many of them. */
    private static Yaml parse(String key, String text) {
        String place = "--with " + key;
        return text.length() <= 1
                ? new Yaml.Scalar(text, true, new Location.InText(place, 1, 1))
                : YamlParser.parse(text, place);
    }

    private record FilesOnly(List<FileFormat> formats) implements Scope {
        @Override
        public Map<String, DataType> variables() {
            return Map.of();
        }

        @Override
        public <C extends NamedConnection> C connection(Name name, Class<C> type) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    name.location(),
                    "a preview has no connections; give a local file and, if it is locked, its 'password'");
        }
    }

    /** Reading a file needs nothing of a step. */
    private static final class NoStep implements StepContext, Variables {
        @Override
        public Variables variables() {
            return this;
        }

        @Override
        public Value get(String name) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Optional<DatabaseSession> session(Database database) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Path stage(Path target) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String key() {
            return "preview";
        }

        @Override
        public RowCounts counts() {
            return new RowCounts();
        }

        @Override
        public void report(RejectedRow row) {
            throw row.problems().get(0).toException();
        }
    }
}
