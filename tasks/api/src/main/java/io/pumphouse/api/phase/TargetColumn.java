package io.pumphouse.api.phase;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One column of the target row: its value now, and its values in the rows that wait to be handed on. */
final class TargetColumn {
    /** Stands for a value that no phase has set. */
    private static final Object UNSET = new Object();

    private final String name;
    private final ColumnDeclaration declared;
    private final DataType type;
    private final int source;
    private final Map<DataType, Conversion> conversions = new HashMap<>();
    private final List<@Nullable Object> written = new ArrayList<>();
    private @Nullable Object current = UNSET;
    private @Nullable Object held = UNSET;
    private boolean anySet;

    /** {@code source} is the input column that fills it where it is not set, or -1. */
    TargetColumn(String name, ColumnDeclaration declared, int source) {
        this.name = name;
        this.declared = declared;
        this.type = requireNonNull(declared.type());
        this.source = source;
    }

    Column column() {
        return new Column(name, type);
    }

    ColumnDeclaration declared() {
        return declared;
    }

    void set(Value value) {
        if (type.kind() == DataType.Kind.CELL) {
            current = value;
        } else if (value.boxed() == null || (fits(value) && declared.nulls().isEmpty())) {
            current = value.boxed();
        } else {
            current = convert(value.repeat(1));
        }
    }

    private boolean fits(Value value) {
        return value.type().equals(type)
                || (type.kind() == DataType.Kind.DECIMAL
                        && value.boxed() instanceof BigDecimal number
                        && number.scale() == type.scale()
                        && number.precision() <= type.precision());
    }

    Value get(@Nullable SourceRow from) {
        if (current != UNSET) {
            return current instanceof Value cell ? cell : new Value(type, current);
        }
        if (source < 0 || from == null) {
            return new Value(type, null);
        }
        return isRetyped(from) ? new Value(type, converted(from)) : from.get(source);
    }

    void hold() {
        held = current;
    }

    void revert() {
        current = held;
    }

    /** Does the part of writing that can fail. */
    void settle(@Nullable SourceRow from) {
        if (current == UNSET && source >= 0 && from != null && isRetyped(from)) {
            current = converted(from);
        }
    }

    void write() {
        written.add(current);
        held = UNSET;
        anySet |= current != UNSET;
    }

    /** The values written since the last call. {@code rows} are their rows in {@code from}, or -1 for none. */
    Vector drain(@Nullable Batch from, int[] rows) {
        Vector passed =
                source >= 0 && from != null && from.vector(source).type().equals(type)
                        ? from.vector(source).take(rows)
                        : null;
        Vector values = passed == null || anySet ? merge(passed) : passed;
        written.clear();
        anySet = false;
        return values;
    }

    private Vector merge(@Nullable Vector passed) {
        Vector values = passed instanceof CellVector cells
                ? new CellVector(written.size(), cells.source())
                : Vector.allocate(type, written.size());
        for (int row = 0; row < written.size(); row++) {
            Object value = written.get(row);
            if (value instanceof Value cell) {
                setCell((CellVector) values, row, cell);
            } else if (value != UNSET) {
                values.setBoxed(row, value);
            } else if (passed != null) {
                values.copy(row, passed, row);
            } else {
                values.setNull(row);
            }
        }
        return values;
    }

    private static void setCell(CellVector cells, int row, Value value) {
        if (value.boxed() instanceof BigDecimal number) {
            cells.set(row, number.stripTrailingZeros().toPlainString());
        } else {
            cells.setBoxed(row, value.text());
        }
        cells.setKind(
                row,
                switch (value.type().kind()) {
                    case INT, LONG, DECIMAL -> CellVector.CellKind.NUMBER;
                    case DOUBLE ->
                        value.boxed() instanceof Double number && Double.isFinite(number)
                                ? CellVector.CellKind.NUMBER
                                : CellVector.CellKind.TEXT;
                    case BOOLEAN -> CellVector.CellKind.BOOLEAN;
                    case DATE, TIME, TIMESTAMP -> CellVector.CellKind.TEMPORAL;
                    case STRING, CELL, TIMESTAMPTZ, UUID, BINARY -> CellVector.CellKind.TEXT;
                });
    }

    private boolean isRetyped(SourceRow from) {
        return !from.schema().column(source).type().equals(type);
    }

    private @Nullable Object converted(SourceRow from) {
        return convert(from.batch().vector(source).take(new int[] {from.row()}));
    }

    private @Nullable Object convert(Vector one) {
        RowErrors errors = new RowErrors();
        Vector converted = conversions
                .computeIfAbsent(one.type(), from -> Conversions.between(from, declared, name))
                .apply(one, errors);
        if (!errors.isEmpty()) {
            RowErrors.RowError error = errors.list().get(0);
            throw new PumphouseException(error.code(), null, "column '" + name + "': " + error.problem());
        }
        return converted.boxed(0);
    }
}
