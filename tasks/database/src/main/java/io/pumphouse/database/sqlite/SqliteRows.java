package io.pumphouse.database.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.convert.Decimals;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.BatchMaker;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A SQLite result. Any column may hold any value, so each is read as cells and then converted to its declared type. */
final class SqliteRows extends BatchMaker {
    private final PreparedStatement statement;
    private final ResultSet result;
    private final List<Conversion> conversions = new ArrayList<>();

    private @Nullable Supplier<RowReader> again;

    SqliteRows(PreparedStatement statement, ResultSet result, Origin origin) throws SQLException {
        super(SqliteTypes.schemaOf(statement), origin);
        this.statement = statement;
        this.result = result;
        for (Column column : schema().columns()) {
            DataType read = isDirect(column.type()) ? column.type() : DataType.CELL;
            conversions.add(Conversions.between(read, column.type(), column.name()));
        }
    }

    private static boolean isDirect(DataType type) {
        return type.kind() == DataType.Kind.BINARY || type.kind() == DataType.Kind.DOUBLE;
    }

    @Override
    public void rereadBy(Supplier<RowReader> reader) {
        again = reader;
    }

    @Override
    protected Vector allocate(int column, int size) {
        DataType type = schema().column(column).type();
        if (isDirect(type)) {
            return Vector.allocate(type, size);
        }
        return new CellVector(
                size, again != null && type.equals(DataType.CELL) ? new CellVector.Source(again, column) : null);
    }

    @Override
    protected int readRow(Vector[] vectors, int row) throws SQLException {
        if (!result.next()) {
            return -1;
        }
        int bytes = 0;
        for (int column = 0; column < vectors.length; column++) {
            Object value = result.getObject(column + 1);
            Vector vector = vectors[column];
            if (value != null && vector instanceof CellVector cells) {
                setCell(cells, row, column, value);
            } else if (value == null
                    || (vector instanceof DoubleVector ? value instanceof Double : value instanceof byte[])) {
                vector.setBoxed(row, value);
            } else {
                throw misfit(row, column, value);
            }
            bytes += vector instanceof BytesVector values ? values.length(row) : Long.BYTES;
        }
        return bytes;
    }

    private void setCell(CellVector cells, int row, int column, Object value) throws SQLException {
        DataType.Kind kind = schema().column(column).type().kind();
        if (value instanceof String text) {
            cells.set(row, text);
            // The driver puts this character in place of bytes that are not UTF-8.
            if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), result.getBytes(column + 1))) {
                throw failure(ErrorCode.BAD_ENCODING, row, column, "the stored text is not UTF-8; mend the row");
            }
            return;
        }
        // A number in a date column could count days, seconds or milliseconds.
        if (value instanceof byte[]
                || kind == DataType.Kind.DATE
                || kind.hasTimeOfDay()
                || (value instanceof Double real && real.isInfinite())) {
            throw misfit(row, column, value);
        }
        cells.set(
                row,
                value instanceof Double real
                        ? Decimals.shortest(real).stripTrailingZeros().toPlainString()
                        : value.toString());
        cells.setKind(row, CellKind.NUMBER);
    }

    @Override
    protected Vector complete(int column, Vector stored) {
        RowErrors errors = new RowErrors();
        Vector typed = conversions.get(column).apply(stored, errors);
        for (int row = 0; row < stored.size(); row++) {
            // Not only the errors: a conversion also takes blank text for null.
            if (typed.isNull(row) && !stored.isNull(row)) {
                throw misfit(row, column, requireNonNull(stored.text(row)));
            }
        }
        return typed;
    }

    private PumphouseException misfit(int row, int column, Object value) {
        DataType type = schema().column(column).type();
        return failure(
                ErrorCode.BAD_VALUE,
                row,
                column,
                "the stored " + (value instanceof byte[] ? "blob" : "value " + RowErrors.quote(value.toString()))
                        + (type.equals(DataType.CELL)
                                ? " is neither text nor a finite number"
                                : " does not fit the declared type, " + type)
                        + "; mend the row, or convert the value in a query");
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}
