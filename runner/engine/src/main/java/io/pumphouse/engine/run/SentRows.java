package io.pumphouse.engine.run;

import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.report.Report;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds rejected rows as they were sent, by reading their file again. That costs a clean load nothing, and works
 * whatever the flow has since made of a row.
 */
final class SentRows {
    private static final Pattern AUTHORS_MEND =
            Pattern.compile("; [^;]*\\b(declare|set|say|under|or the) '[a-z]\\w*(: [^']*)?'[^;]*$");

    record SentFile(LocalFile file, Supplier<RowReader> rows) {}

    private record Address(String source, @Nullable String sheet, long row) {}

    private final Map<Address, List<RejectedRow>> wanted = new LinkedHashMap<>();
    private final Map<List<Object>, Report.Part> parts = new LinkedHashMap<>();
    private final Set<SentFile> used = new HashSet<>();
    private final boolean allFound;
    private boolean allCells = true;

    SentRows(List<RejectedRow> rejects, List<SentFile> files, BooleanSupplier stopped) {
        for (RejectedRow row : rejects) {
            wanted.computeIfAbsent(addressOf(row), address -> new ArrayList<>()).add(row);
        }
        for (SentFile file : files) {
            if (!wanted.isEmpty()) {
                search(file, stopped);
            }
        }
        allFound = wanted.isEmpty();
        // What is left came from a database, or was made in the flow.
        wanted.forEach((address, rows) ->
                rows.forEach(row -> add(address, row.columns(), texts(row), List.of(row), column -> Optional.empty())));
    }

    List<Report.Part> parts() {
        for (Report.Part part : parts.values()) {
            List<@Nullable String> sheets =
                    part.rows().stream().map(Report.Row::sheet).distinct().toList();
            part.rows()
                    .sort(Comparator.comparing((Report.Row row) -> sheets.indexOf(row.sheet()))
                            .thenComparing(Report.Row::number));
        }
        return List.copyOf(parts.values());
    }

    /** The file that all the rows came from, if a report of them reads back with the same columns as that file. */
    Optional<LocalFile> soleFile() {
        return allFound && allCells && parts.size() == 1
                ? used.stream().map(SentFile::file).findFirst()
                : Optional.empty();
    }

    private void search(SentFile file, BooleanSupplier stopped) {
        try (RowReader reader = file.rows().get()) {
            Consumer<RejectedRow> misshapen = row -> {
                List<RejectedRow> rejects = wanted.remove(addressOf(row));
                if (rejects != null) {
                    used.add(file);
                    List<Report.Cell> cells = new ArrayList<>(texts(row));
                    // A short row comes padded, and the report must show that it is short.
                    while (!cells.isEmpty() && cells.get(cells.size() - 1).text() == null) {
                        cells.remove(cells.size() - 1);
                    }
                    add(addressOf(row), reader.schema().names(), cells, rejects, reader::columnLetters);
                }
            };
            Batch batch;
            while (!wanted.isEmpty() && !stopped.getAsBoolean() && (batch = reader.next(misshapen)) != null) {
                pick(batch, file, reader);
                reader.drainSideOutputs((output, rows) -> {});
            }
        } catch (PumphouseException unreadableFromHereOn) {
            allCells = false;
        }
    }

    private void pick(Batch batch, SentFile file, RowReader reader) {
        for (int row = 0; row < batch.size(); row++) {
            Address address =
                    new Address(batch.origin().source(), batch.origin().sheet(), batch.rowNumber(row));
            List<RejectedRow> rejects = wanted.remove(address);
            if (rejects != null) {
                List<Report.Cell> cells = new ArrayList<>();
                for (Vector column : batch.vectors()) {
                    allCells &= column instanceof CellVector;
                    cells.add(new Report.Cell(
                            column.text(row), column instanceof CellVector sent ? sent.kind(row) : CellKind.TEXT));
                }
                used.add(file);
                add(address, batch.schema().names(), cells, rejects, reader::columnLetters);
            }
        }
    }

    private void add(
            Address address,
            List<String> columns,
            List<Report.Cell> cells,
            List<RejectedRow> rejects,
            IntFunction<Optional<String>> letters) {
        List<Report.Note> notes = new ArrayList<>();
        for (RejectedRow reject : rejects) {
            for (RejectedRow.Problem problem : reject.problems()) {
                String column = problem.location().column();
                int cell = column == null ? -1 : cellOf(column, reject, columns, cells);
                String place = cell < 0
                        ? column
                        : letters.apply(cell)
                                .map(known -> known + address.row() + " (" + columns.get(cell) + ")")
                                .orElse(columns.get(cell));
                notes.add(new Report.Note(cell, (place == null ? "" : place + ": ") + forSender(problem)));
            }
        }

        parts.computeIfAbsent(
                        List.of(address.source(), columns),
                        key -> new Report.Part(address.source(), columns, new ArrayList<>()))
                .rows()
                .add(new Report.Row(address.sheet(), address.row(), cells, notes));
    }

    /** A mend that names a setting is for the package's author, who finds it in the error and the list of rejects. */
    private static String forSender(RejectedRow.Problem problem) {
        return AUTHORS_MEND.matcher(problem.text()).replaceFirst("");
    }

    /** By its name or, if the flow has renamed the column, as the one cell that holds the value at fault. */
    private static int cellOf(String column, RejectedRow reject, List<String> columns, List<Report.Cell> cells) {
        int named = indexOf(column, columns);
        int received = indexOf(column, reject.columns());
        if (named >= 0 || received < 0) {
            return named;
        }
        int[] holders = IntStream.range(0, Math.min(cells.size(), columns.size()))
                .filter(cell ->
                        Objects.equals(cells.get(cell).text(), reject.values().get(received)))
                .toArray();
        return holders.length == 1 ? holders[0] : -1;
    }

    private static int indexOf(String name, List<String> names) {
        return names.contains(name)
                ? names.indexOf(name)
                : names.stream().map(Names::fold).toList().indexOf(Names.fold(name));
    }

    private static List<Report.Cell> texts(RejectedRow row) {
        return row.values().stream()
                .map(text -> new Report.Cell(text, CellKind.TEXT))
                .toList();
    }

    private static Address addressOf(RejectedRow row) {
        Location.InData place = row.problems().get(0).location();
        return new Address(place.source(), place.sheet(), place.row());
    }
}
