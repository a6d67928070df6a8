package io.pumphouse.files.document;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ExpectedColumn;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Structure;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Limits;
import io.pumphouse.files.records.RecordReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a document's shapes and the settings make tables. */
final class Layout {
    /** Null if the document has no records. */
    final @Nullable Shape recordShape;

    final FlatTable records;
    final Schema schema;
    final Map<String, FlatTable> outputs = new LinkedHashMap<>();

    record Survey(LocalFile file, ReadOptions options, Shape root, boolean xml) {}

    Layout(Survey survey) {
        LocalFile file = survey.file();
        Structure structure = survey.options().structure();
        RecordFinder finder = new RecordFinder(file, survey.root(), survey.xml());
        Shape found = finder.records(structure.records());
        recordShape = found == null || found.isEmpty() ? null : found;
        if (recordShape == null) {
            List<Column> expected = expectedColumns(survey);
            records = new FlatTable(Shape.nothing(), Set.of(), new HashMap<>(), false);
            schema = new Schema(expected);
            structure
                    .outputs()
                    .forEach(name ->
                            outputs.put(name, new FlatTable(Shape.nothing(), Set.of(), new HashMap<>(), false)));
            return;
        }
        Map<Shape, Name> wanted = new LinkedHashMap<>();
        for (Map.Entry<Name, String> child : structure.children().entrySet()) {
            if (wanted.put(finder.list(recordShape, child.getValue()), child.getKey()) != null) {
                throw wrong(child.getKey(), "has the same list as another output; keep one");
            }
        }
        Map<Shape, FlatTable> tables = new HashMap<>();
        records = new FlatTable(recordShape, wanted.keySet(), tables, survey.xml());
        wanted.forEach((shape, name) -> {
            FlatTable table = tables.get(shape);
            if (table == null) {
                throw wrong(name, "lies inside another list; add that list to 'children' too");
            }
            Limits.checkColumns(file, table.columns().size());
            outputs.put(name.text(), table);
        });
        if (!structure.parentKey().isEmpty() && wanted.isEmpty()) {
            throw InputFiles.failure(ErrorCode.BAD_SETTING, file, "'parentKey' needs 'children'; add it");
        }
        Schema values = RecordReader.named(file, records.columns(), survey.options());
        records.link(structure.parentKey().stream().mapToInt(values::indexOf).toArray(), values.names());
        List<Column> columns = new ArrayList<>(values.columns());
        columns.addAll(
                records.columns().subList(values.size(), records.columns().size()));
        schema = new Schema(columns);
    }

    /** A day with no records is no fault, if the package says what columns they would have had. */
    private static List<Column> expectedColumns(Survey survey) {
        ReadOptions options = survey.options();
        List<String> names = options.layout().names().isEmpty()
                ? options.expectedColumns().stream()
                        .map(ExpectedColumn::name)
                        .distinct()
                        .toList()
                : options.layout().names();
        if (names.isEmpty()) {
            throw InputFiles.failure(
                    ErrorCode.EMPTY_INPUT,
                    survey.file(),
                    "the document has no records, and so no columns; check the file, or declare its 'columns'");
        }
        return names.stream().map(name -> new Column(name, DataType.CELL)).toList();
    }

    private static PumphouseException wrong(Name output, String problem) {
        return new PumphouseException(
                ErrorCode.BAD_SETTING, output.location(), "the output '" + output + "' " + problem);
    }
}
