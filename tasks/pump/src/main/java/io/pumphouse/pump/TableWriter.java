package io.pumphouse.pump;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.List;

/** Converts rows to a table's types, rejects those that do not fit, and appends the rest. */
final class TableWriter {
    private final ColumnMapping mapping;
    private final String tableName;
    private final Conversion[] conversions;
    private final RowWriter rows;

    TableWriter(ColumnMapping mapping, DatabaseSession session, Table table) {
        this.mapping = mapping;
        tableName = table.name();
        conversions = new Conversion[mapping.targets().size()];
        for (int i = 0; i < conversions.length; i++) {
            Column source = mapping.input().column(mapping.sources().get(i));
            conversions[i] = Conversions.between(
                    source.type(), mapping.stored().column(i).type(), source.name());
        }
        rows = session.append(table, mapping.targets());
    }

    /** Returns the rows that it wrote, as they were given. */
    Batch write(Batch batch, Output output) {
        for (int column : mapping.mustBeEmpty()) {
            requireEmpty(batch, column);
        }
        RowErrors errors = new RowErrors();
        List<Vector> vectors = new ArrayList<>(conversions.length);
        for (int i = 0; i < conversions.length; i++) {
            int source = mapping.sources().get(i);
            Vector converted = conversions[i].apply(batch.vector(source), errors);
            Rejections.noteErrorCells(converted, batch.schema().column(source).name(), errors);
            if (!mapping.targets().get(i).nullable()) {
                rejectNulls(batch, source, converted, errors);
            }
            vectors.add(converted);
        }
        Batch stored = Rejections.sift(batch, batch.with(mapping.stored(), vectors), errors, output);
        if (stored.size() > 0) {
            rows.write(stored);
        }
        return errors.isEmpty() ? batch : batch.take(errors.goodRows(batch.size()));
    }

    private void rejectNulls(Batch batch, int source, Vector converted, RowErrors errors) {
        for (int row = 0; row < converted.size(); row++) {
            // A value that failed to convert is null too, but has its error already.
            if (converted.isNull(row) && (batch.vector(source).isNull(row) || !errors.has(row))) {
                errors.add(
                        row,
                        ErrorCode.MISSING_VALUE,
                        batch.schema().column(source).name(),
                        "the value is empty, and table " + tableName + " needs one; fill it in");
            }
        }
    }

    private void requireEmpty(Batch batch, int column) {
        Vector values = batch.vector(column);
        int row = Headings.firstFilledRow(values);
        if (row >= 0) {
            throw new PumphouseException(
                    ErrorCode.EXTRA_COLUMN,
                    batch.locate(row, batch.schema().column(column).name()),
                    RowErrors.quote(values.text(row)) + " is in a column with no heading, which has no place in table "
                            + tableName + "; give it a heading or 'names', or say 'extraColumns: ignore'");
        }
    }

    void finish() {
        rows.finish();
    }

    void close() {
        rows.close();
    }
}
