package io.pumphouse.pump;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.expression.CompiledExpression;
import io.pumphouse.expression.Expression;
import java.util.Arrays;
import java.util.Map;

/** Keeps the rows where a condition is true. */
public final class Filter implements Transform<Filter.Settings> {
    public record Settings(
            @Doc("What must be true of a row. A row for which it is false or null is dropped.") @Shorthand
            Formula condition) {}

    @Override
    public String name() {
        return "filter";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Transform.Plan prepare(Settings settings, Scope scope) {
        Map<String, DataType> variables = scope.variables();
        Expression expression = Expression.parse(settings.condition());
        expression.checkVariables(variables);
        return input -> {
            CompiledExpression condition = expression.compile(input, variables);
            requireBoolean(condition.type(), settings.condition());
            return context ->
                    new Mapper(input, (batch, output) -> filter(condition, batch, context.variables(), output));
        };
    }

    private static void requireBoolean(DataType type, Formula formula) {
        if (type.kind() != DataType.Kind.BOOLEAN) {
            String problem = type.kind() == DataType.Kind.CELL
                    ? "is a column with no type; declare it as boolean under 'columns', or compare it with a value"
                    : "gives " + type + ", not true or false; compare it with a value";
            throw new PumphouseException(ErrorCode.TYPE_MISMATCH, formula.location(), "the condition " + problem);
        }
    }

    private static Batch filter(CompiledExpression condition, Batch batch, Variables variables, Output output) {
        RowErrors errors = new RowErrors();
        LongVector holds = (LongVector) condition.evaluate(batch, variables, errors, null);
        int[] kept = new int[batch.size()];
        int count = 0;
        int dropped = 0;
        for (int row = 0; row < kept.length; row++) {
            if (errors.has(row)) {
                continue;
            }
            if (holds.isNull(row) || holds.get(row) == 0) {
                dropped++;
            } else {
                kept[count++] = row;
            }
        }
        if (!errors.isEmpty()) {
            output.reject(batch, errors);
        }
        output.filtered(dropped);
        return count == kept.length ? batch : batch.take(Arrays.copyOf(kept, count));
    }
}
