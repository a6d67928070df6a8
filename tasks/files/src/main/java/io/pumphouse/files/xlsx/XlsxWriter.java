package io.pumphouse.files.xlsx;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Writing;
import io.pumphouse.files.sheet.SheetGrid;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.UUID;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Streams rows into a workbook of one sheet. */
final class XlsxWriter implements RowWriter {
    private static final int MOST_ROWS = 1_048_576;
    private static final int NARROWEST = 20;
    private static final int WIDEST = 60;
    private static final String TOO_LONG = "is longer than the " + SheetCells.MOST_CHARACTERS
            + " characters that a cell holds; shorten it, or write another format";

    private final LocalFile file;
    private final Schema schema;

    private final OutputStream output;
    private final Workbook workbook;
    private final Worksheet sheet;
    private final SheetCells cells;
    private int rows;

    XlsxWriter(LocalFile file, Schema schema, WriteOptions options) {
        this.file = file;
        this.schema = schema;
        if (schema.size() > SheetGrid.MOST_COLUMNS) {
            throw tooLarge(
                    "a sheet holds at most " + SheetGrid.MOST_COLUMNS + " columns, and there are " + schema.size());
        }
        for (Column column : schema.columns()) {
            if (column.name().length() > SheetCells.MOST_CHARACTERS) {
                throw tooLarge("the name " + RowErrors.quote(column.name()) + " is too long for a cell");
            }
        }
        try {
            output = new BufferedOutputStream(Files.newOutputStream(file.path()));
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        workbook = new Workbook(output, "Pumphouse", null);
        sheet = workbook.newWorksheet("Sheet1");
        cells = new SheetCells(sheet);
        for (int column = 0; column < schema.size(); column++) {
            String name = schema.column(column).name();
            // A date in too narrow a column is shown as ###.
            sheet.width(column, Math.min(WIDEST, Math.max(NARROWEST, name.length() + 2)));
            if (options.header()) {
                cells.text(0, column, name);
                sheet.style(0, column).bold().set();
            }
        }
        if (options.header()) {
            sheet.freezePane(0, 1);
            rows = 1;
        }
    }

    @Override
    public void write(Batch batch) {
        if (batch.size() > MOST_ROWS - rows) {
            throw tooLarge("a sheet holds at most " + MOST_ROWS + " rows, and there are more");
        }
        for (int column = 0; column < schema.size(); column++) {
            writeColumn(batch, column);
        }
        rows += batch.size();
        try {
            sheet.flush();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    @Override
    public void check(Batch batch, RowErrors errors) {
        for (int column = 0; column < schema.size(); column++) {
            if (batch.vector(column) instanceof BytesVector values) {
                BytesVector texts = Writing.text(values);
                for (int row = 0; row < batch.size(); row++) {
                    if (!texts.isNull(row)
                            && texts.length(row) > SheetCells.MOST_CHARACTERS
                            && texts.string(row).length() > SheetCells.MOST_CHARACTERS) {
                        Writing.refuse(errors, ErrorCode.LIMIT_EXCEEDED, batch, row, column, TOO_LONG);
                    }
                }
            }
        }
    }

    private void writeColumn(Batch batch, int column) {
        Vector values = batch.vector(column);
        BytesVector spelt = Writing.text(values);
        for (int row = 0; row < batch.size(); row++) {
            if (spelt.isNull(row)) {
                continue;
            }
            if (values instanceof DoubleVector doubles && Double.isFinite(doubles.get(row))) {
                sheet.value(rows + row, column, doubles.get(row));
            } else {
                cells.value(rows + row, column, spelt.string(row), kind(values, row));
            }
        }
        cells.applyFormat();
    }

    private static CellKind kind(Vector values, int row) {
        return switch (values.type().kind()) {
            case CELL -> ((CellVector) values).kind(row);
            case BOOLEAN -> CellKind.BOOLEAN;
            case INT, LONG, DECIMAL -> CellKind.NUMBER;
            case DATE, TIME, TIMESTAMP -> CellKind.TEMPORAL;
            case STRING, DOUBLE, TIMESTAMPTZ, UUID, BINARY -> CellKind.TEXT;
        };
    }

    private PumphouseException tooLarge(String problem) {
        return InputFiles.failure(ErrorCode.LIMIT_EXCEEDED, file, problem + "; write less, or another format");
    }

    @Override
    public void finish() {
        try {
            workbook.finish();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        close();
    }

    @Override
    public void close() {
        try {
            output.close();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}
