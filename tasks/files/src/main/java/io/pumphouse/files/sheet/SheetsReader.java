package io.pumphouse.files.sheet;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.ExpectedColumn;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Shaping;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.grid.GridReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Several sheets, one after another. Each has the columns of the first, in any order, as far as aliases and optional columns allow. */
final class SheetsReader implements RowReader {
    private static final int ABSENT = -1;

    private final SharedBook book;
    private final List<Book.Sheet> sheets;
    private final ReadOptions options;
    private final Schema schema;
    private final Map<String, Schema> sideOutputs;
    private final List<CellVector.Source> sources = new ArrayList<>();
    private final List<Map.Entry<String, Batch>> sideRows = new ArrayList<>();
    private RowReader current;
    private int position;
    private int[] order;

    SheetsReader(SharedBook book, List<Book.Sheet> sheets, ReadOptions options) {
        this.book = book;
        this.sheets = sheets;
        this.options = options;
        current = openSheet(0);
        Schema first = current.schema();
        schema = withOptional(first);
        sideOutputs = current.sideOutputs().isEmpty() ? Map.of() : Map.of(Shaping.FOOTER, schema);
        order = IntStream.range(0, schema.size())
                .map(column -> column < first.size() ? column : ABSENT)
                .toArray();
        // A column's type and spelling are settled by all of the sheets.
        Supplier<RowReader> reread = () -> new SheetsReader(book, sheets, options);
        for (int column = 0; column < schema.size(); column++) {
            sources.add(new CellVector.Source(reread, column));
        }
    }

    /** A later sheet may have an optional column that the first lacks. */
    private Schema withOptional(Schema first) {
        List<Column> columns = new ArrayList<>(first.columns());
        for (ExpectedColumn expected : options.expectedColumns()) {
            if (expected.optional() && first.names().stream().noneMatch(expected::isHeaded)) {
                columns.add(new Column(expected.name(), DataType.CELL));
            }
        }
        return new Schema(columns);
    }

    private ExpectedColumn expected(String heading) {
        return options.expectedColumns().stream()
                .filter(column -> column.isHeaded(heading))
                .findFirst()
                .orElseGet(() -> ExpectedColumn.named(heading));
    }

    private RowReader openSheet(int index) {
        return GridReader.open(() -> book.open(sheets.get(index)), options);
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        while (true) {
            Batch batch = current.next(rejects);
            current.drainSideOutputs((name, rows) -> sideRows.add(Map.entry(name, arrange(rows, true))));
            if (batch != null) {
                return arrange(batch, false);
            }
            if (position == sheets.size() - 1) {
                return null;
            }
            // The next is opened first, so that the workbook stays open.
            RowReader finished = current;
            current = openSheet(++position);
            finished.close();
            order = match(current.schema().names());
        }
    }

    /** Where each of the first sheet's columns is among these. Columns of one name keep their order. */
    private int[] match(List<String> names) {
        Map<String, Deque<Integer>> unused = new LinkedHashMap<>();
        for (int column = 0; column < names.size(); column++) {
            unused.computeIfAbsent(Names.fold(expected(names.get(column)).name()), name -> new ArrayDeque<>())
                    .add(column);
        }
        int[] found = new int[schema.size()];
        for (int column = 0; column < found.length; column++) {
            String name = schema.column(column).name();
            ExpectedColumn wanted = expected(name);
            Deque<Integer> places = unused.get(Names.fold(wanted.name()));
            boolean isThere = places != null && !places.isEmpty();
            if (!isThere && !wanted.optional()) {
                throw differs(ErrorCode.MISSING_COLUMN, "lacks the column " + RowErrors.quote(name) + " of");
            }
            found[column] = isThere ? requireNonNull(places).remove() : ABSENT;
        }
        for (Deque<Integer> places : unused.values()) {
            if (!places.isEmpty()) {
                String name = RowErrors.quote(names.get(places.remove()));
                throw differs(ErrorCode.EXTRA_COLUMN, "has a column " + name + " that is not in");
            }
        }
        return found;
    }

    private PumphouseException differs(ErrorCode code, String how) {
        return book.failure(
                code,
                "sheet " + RowErrors.quote(sheets.get(position).name()) + " " + how + " sheet "
                        + RowErrors.quote(sheets.get(0).name())
                        + "; give the sheets the same headings, or narrow 'sheets'");
    }

    private Batch arrange(Batch batch, boolean isFooter) {
        List<Vector> vectors = new ArrayList<>(order.length);
        for (int column = 0; column < order.length; column++) {
            if (order[column] == ABSENT) {
                int[] none = new int[batch.size()];
                Arrays.fill(none, ABSENT);
                vectors.add(new CellVector(0, isFooter ? null : sources.get(column)).take(none));
                continue;
            }
            CellVector cells = (CellVector) batch.vector(order[column]);
            vectors.add(cells.source() == null ? cells : withSource(cells, sources.get(column)));
        }
        return batch.with(schema, vectors);
    }

    private static CellVector withSource(CellVector cells, CellVector.Source source) {
        CellVector same = new CellVector(cells.size(), source, cells.data());
        for (int row = 0; row < cells.size(); row++) {
            if (cells.isNull(row)) {
                same.setNull(row);
            } else {
                same.setSpan(row, cells.start(row), cells.end(row));
                same.setKind(row, cells.kind(row));
            }
        }
        return same;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Map<String, Schema> sideOutputs() {
        return sideOutputs;
    }

    @Override
    public void drainSideOutputs(BiConsumer<String, Batch> outputs) {
        sideRows.forEach(rows -> outputs.accept(rows.getKey(), rows.getValue()));
        sideRows.clear();
    }

    @Override
    public Optional<String> columnLetters(int column) {
        return current.columnLetters(order[column]);
    }

    @Override
    public double progress() {
        return (position + current.progress()) / sheets.size();
    }

    @Override
    public void close() {
        current.close();
    }
}
