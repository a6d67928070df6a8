package io.pumphouse.files.access;

import static com.healthmarketscience.jackcess.DataType.BOOLEAN;
import static com.healthmarketscience.jackcess.DataType.DOUBLE;
import static com.healthmarketscience.jackcess.DataType.GUID;
import static com.healthmarketscience.jackcess.DataType.INT;
import static com.healthmarketscience.jackcess.DataType.LONG;
import static com.healthmarketscience.jackcess.DataType.MEMO;
import static com.healthmarketscience.jackcess.DataType.NUMERIC;
import static com.healthmarketscience.jackcess.DataType.OLE;
import static com.healthmarketscience.jackcess.DataType.SHORT_DATE_TIME;
import static com.healthmarketscience.jackcess.DataType.TEXT;

import com.healthmarketscience.jackcess.Column;
import com.healthmarketscience.jackcess.ColumnBuilder;
import io.pumphouse.api.convert.Spelling;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.measure.Measure;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Chooses for each column the Access type that holds all its values exactly, which at worst is text. */
final class AccessColumns {
    private static final int LONGEST_TEXT = 255;
    private static final int MOST_DIGITS = 28;
    private static final int LONG_DIGITS = 19;
    /** A row has about 4,000 bytes, outside its memos. */
    private static final int ROW_BYTES = 3900;
    /** The most that the library keeps of a memo or of any fixed type inside its row. */
    private static final int OTHER_BYTES = 20;

    private static final LocalDate DAY_OF_TIMES = LocalDate.of(1899, 12, 30);

    private AccessColumns() {}

    static List<ColumnBuilder> plan(List<Measure> measures) {
        List<ColumnBuilder> columns = new ArrayList<>();
        int room = ROW_BYTES - OTHER_BYTES * measures.size();
        for (Measure measure : measures) {
            ColumnBuilder column =
                    exact(measure, new ColumnBuilder(measure.column().name()));
            if (column.getType() == null) {
                boolean isShort = length(measure) <= LONGEST_TEXT && 2 * length(measure) <= room;
                room -= isShort ? 2 * length(measure) : 0;
                column.setType(isShort ? TEXT : MEMO).setCompressedUnicode(false);
            }
            columns.add(column);
        }
        return columns;
    }

    /** Leaves the type unset where only text will do. */
    private static ColumnBuilder exact(Measure measure, ColumnBuilder column) {
        return switch (measure.kind()) {
            // Yes/No has no null.
            case BOOLEAN -> column.setType(measure.hasNulls() ? INT : BOOLEAN);
            case INT -> column.setType(LONG);
            case LONG -> column.setType(NUMERIC).setPrecision(LONG_DIGITS).setScale(0);
            case DOUBLE -> column.setType(DOUBLE);
            case DECIMAL ->
                measure.digits() > MOST_DIGITS
                        ? column
                        : column.setType(NUMERIC).setPrecision(MOST_DIGITS).setScale(measure.places());
            case DATE, TIME, TIMESTAMP ->
                measure.hasMicroseconds() || measure.hasEarlyDates() ? column : column.setType(SHORT_DATE_TIME);
            case UUID -> column.setType(GUID);
            case BINARY -> column.setType(OLE);
            case STRING, CELL, TIMESTAMPTZ -> column;
        };
    }

    private static int length(Measure measure) {
        return switch (measure.kind()) {
            case STRING -> measure.characters();
            case DECIMAL -> measure.digits() + "-0.".length();
            default -> Spelling.MOST_BYTES;
        };
    }

    /** Whether a column that is there already takes every value unchanged. */
    static boolean holds(Column existing, ColumnBuilder planned, Measure measure) {
        if (existing.isAutoNumber() || existing.isCalculated()) {
            return false;
        }
        boolean isText = planned.getType().isTextual();
        return switch (existing.getType()) {
            case MEMO -> isText;
            case TEXT -> isText && length(measure) <= existing.getLengthInUnits();
            case INT -> measure.kind() == Kind.BOOLEAN;
            case NUMERIC ->
                planned.getType() == NUMERIC
                        && planned.getScale() <= existing.getScale()
                        && (measure.kind() == Kind.LONG ? LONG_DIGITS : measure.digits() - measure.places())
                                <= existing.getPrecision() - existing.getScale();
            default -> existing.getType() == planned.getType();
        };
    }

    static @Nullable Object stored(Vector values, int row, Column column) {
        Object value = values.boxed(row);
        if (value == null || column.getType().isTextual()) {
            return values.text(row);
        } else if (value instanceof Boolean truth && column.getType() == INT) {
            return truth ? 1 : 0;
        } else if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        } else if (value instanceof LocalTime time) {
            return time.atDate(DAY_OF_TIMES);
        }
        return value instanceof UUID id ? "{" + id + "}" : value;
    }
}
