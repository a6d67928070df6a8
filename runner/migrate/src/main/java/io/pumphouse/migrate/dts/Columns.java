package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.vb.Subtype;
import io.pumphouse.migrate.vb.Untranslatable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The columns that a pump's transformations list. */
record Columns(List<Column> sources, List<Column> destinations) {
    record Column(String name, int ordinal, String type) {
        static Column of(Part column) {
            String type = switch (column.number("DataType")) {
                case 2, 3, 16, 17, 18 -> "int";
                case 19, 20, 21 -> "long";
                case 4, 5 -> "double";
                case 6 -> "decimal(19,4)";
                case 14, 131, 139 ->
                    column.number("Precision") == 0
                            ? "decimal"
                            : "decimal(" + column.number("Precision") + "," + column.number("NumericScale") + ")";
                case 7, 133, 135 -> "timestamp";
                case 11 -> "boolean";
                case 72 -> "uuid";
                case 128 -> "binary";
                default -> "string";
            };
            return new Column(column.name(), column.number("Ordinal"), type);
        }

        Subtype subtype() {
            return Subtype.of(type);
        }
    }

    static Columns of(List<Part> transformations) {
        return new Columns(listed(transformations, "SourceColumns"), listed(transformations, "DestinationColumns"));
    }

    static List<Column> listed(Part owner, String collection) {
        return owner.all(collection).stream().map(Column::of).toList();
    }

    private static List<Column> listed(List<Part> transformations, String collection) {
        Map<String, Column> all = new LinkedHashMap<>();
        transformations.stream()
                .flatMap(transformation -> listed(transformation, collection).stream())
                .forEach(column -> all.putIfAbsent(column.name().toLowerCase(Locale.ROOT), column));
        return List.copyOf(all.values());
    }

    /** @param key a name, or a position from 1 among these */
    static Column find(List<Column> columns, Object key) {
        Optional<Column> found = key instanceof Integer position
                ? columns.stream().skip(Math.max(0, position - 1)).findFirst()
                : columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(key.toString()))
                        .findFirst();
        return found.orElseThrow(
                () -> new Untranslatable("its transformations list no column '" + key + "'; mend the export"));
    }

    /** A text file's columns are numbered in their names, since an ordinal counts only within one transformation. */
    private static int position(Column column) {
        return column.name().matches("Col\\d{3}")
                ? Integer.parseInt(column.name().substring(3))
                : column.ordinal();
    }

    int lastSourceOrdinal() {
        return sources.stream()
                .map(Columns::position)
                .max(Comparator.naturalOrder())
                .orElse(0);
    }

    String sourceAt(int position) {
        List<Column> found =
                sources.stream().filter(column -> position(column) == position).toList();
        boolean numbered = sources.stream().allMatch(column -> column.name().matches("Col\\d{3}"));
        if (found.size() > 1 || (found.isEmpty() && !numbered)) {
            throw new Untranslatable("the export does not show the order of its file's columns; name them in a read");
        }
        return found.isEmpty() ? "Col%03d".formatted(position) : found.get(0).name();
    }

    String destinationAt(int position) {
        return find(destinations, position).name();
    }
}
