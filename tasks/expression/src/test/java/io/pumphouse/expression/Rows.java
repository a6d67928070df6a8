package io.pumphouse.expression;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Columns and variables to evaluate expressions over. */
final class Rows {
    private final List<Column> columns = new ArrayList<>();
    private final List<Vector> vectors = new ArrayList<>();
    private final Map<String, Value> variables = new HashMap<>();

    static Formula formula(String text) {
        return new Formula(text, new Location.InText("load.yaml", 7, 11));
    }

    Rows column(String name, Vector vector) {
        columns.add(new Column(name, vector.type()));
        vectors.add(vector);
        return this;
    }

    Rows column(String name, String type, @Nullable String... texts) {
        DataType parsed = type.equals("cell") ? DataType.CELL : DataType.parse(type);
        List<@Nullable Object> values = new ArrayList<>();
        for (String text : texts) {
            values.add(Conversions.parse(text, ColumnDeclaration.of(parsed)).boxed());
        }
        return column(name, Vector.of(parsed, values));
    }

    Rows variable(String name, Value value) {
        variables.put(name, value);
        return this;
    }

    Variables variables() {
        return name -> requireNonNull(variables.get(name));
    }

    Map<String, DataType> variableTypes() {
        Map<String, DataType> types = new HashMap<>();
        variables.forEach((name, value) -> types.put(name, value.type()));
        return types;
    }

    Batch batch() {
        int size = vectors.isEmpty() ? 1 : vectors.get(0).size();
        return Batch.numbered(new Schema(columns), vectors, new Origin("rows.csv", null), 1, size);
    }

    CompiledExpression compile(String text) {
        return Expression.parse(formula(text)).compile(new Schema(columns), variableTypes());
    }

    /** The result, or the first row's problem as an exception. */
    Vector evaluate(String text) {
        RowErrors errors = new RowErrors();
        Vector result = compile(text).evaluate(batch(), variables(), errors, null);
        if (!errors.isEmpty()) {
            throw new PumphouseException(
                    errors.list().get(0).code(), null, errors.list().get(0).problem());
        }
        return result;
    }

    /** Each row's value as text, "null", or the code of its problem. */
    List<String> outcomes(String text) {
        return outcomes(compile(text));
    }

    List<String> outcomes(CompiledExpression expression) {
        RowErrors errors = new RowErrors();
        Vector result = expression.evaluate(batch(), variables(), errors, "result");
        assertThat(result.type()).isEqualTo(expression.type());
        List<String> outcomes = new ArrayList<>();
        for (int row = 0; row < result.size(); row++) {
            outcomes.add(requireNonNullElse(result.text(row), "null"));
        }
        for (RowErrors.RowError error : errors.list()) {
            assertThat(error.column()).isEqualTo("result");
            assertThat(outcomes.set(error.row(), error.code().name())).isEqualTo("null");
        }
        return outcomes;
    }
}
