package io.pumphouse.api.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Columns of cells that are read two rows at a time, as a file's would be. A prefix such as NUMBER: sets a kind. */
final class CellFile implements Supplier<RowReader> {
    private static final int BATCH_ROWS = 2;
    private static final int FIRST_ROW = 2;

    private final List<List<String>> columns;
    int rereads;
    int batchesReread;
    int open;
    final List<String> problems = new ArrayList<>();

    CellFile(List<List<String>> columns) {
        this.columns = columns;
    }

    /** One column, with | between its cells. */
    static CellFile of(String cells) {
        return new CellFile(List.of(List.of(cells.split("\\|", -1))));
    }

    static ColumnDeclaration declare(String type, @Nullable String format, @Nullable String locale) {
        return new ColumnDeclaration(
                DataType.parse(type),
                format,
                locale == null ? null : Locale.forLanguageTag(locale),
                List.of(),
                List.of(),
                false,
                false);
    }

    static ColumnDeclaration rounding(String type) {
        return new ColumnDeclaration(DataType.parse(type), null, null, List.of(), List.of(), false, true);
    }

    /** Each value's text or its error's code, with | between. */
    static String outcome(Conversion conversion, Vector input, List<String> problems) {
        RowErrors errors = new RowErrors();
        Vector output = conversion.apply(input, errors);
        String[] texts = new String[output.size()];
        Arrays.setAll(texts, row -> String.valueOf(output.text(row)));
        for (RowErrors.RowError error : errors.list()) {
            assertThat(output.isNull(error.row())).isTrue();
            texts[error.row()] = error.code().name();
            problems.add(error.problem());
        }
        return String.join("|", texts);
    }

    String convert(String type) {
        return convert(declare(type, null, null));
    }

    String convert(ColumnDeclaration declared) {
        return convert(Conversions.between(DataType.CELL, declared, "value"));
    }

    String convert(Conversion conversion) {
        StringJoiner outcomes = new StringJoiner("|");
        for (int first = 0; first < columns.get(0).size(); first += BATCH_ROWS) {
            outcomes.add(outcome(conversion, cells(first).get(0), problems));
        }
        return outcomes.toString();
    }

    List<CellVector> cells(int first) {
        List<CellVector> vectors = new ArrayList<>();
        for (List<String> column : columns) {
            CellVector cells = new CellVector(
                    Math.min(BATCH_ROWS, column.size() - first), new CellVector.Source(this, vectors.size()));
            for (int row = 0; row < cells.size(); row++) {
                set(cells, row, column.get(first + row));
            }
            vectors.add(cells);
        }
        return vectors;
    }

    private static void set(CellVector cells, int row, String spelt) {
        String text = spelt;
        for (CellKind kind : CellKind.values()) {
            if (spelt.startsWith(kind + ":")) {
                cells.setKind(row, kind);
                text = spelt.substring(kind.name().length() + 1);
            }
        }
        cells.setBoxed(row, text.isEmpty() ? null : text);
    }

    @Override
    public RowReader get() {
        rereads++;
        open++;
        return new RowReader() {
            private int next;

            @Override
            public Schema schema() {
                return new Schema(Collections.nCopies(columns.size(), new Column("value", DataType.CELL)));
            }

            @Override
            public @Nullable Batch next(Consumer<RejectedRow> rejects) {
                if (next >= columns.get(0).size()) {
                    return null;
                }
                batchesReread++;
                List<CellVector> vectors = cells(next);
                Batch batch = Batch.numbered(
                        schema(),
                        vectors,
                        new Origin("test.csv", null),
                        (long) FIRST_ROW + next,
                        vectors.get(0).size());
                next += BATCH_ROWS;
                return batch;
            }

            @Override
            public void close() {
                open--;
            }
        };
    }
}
