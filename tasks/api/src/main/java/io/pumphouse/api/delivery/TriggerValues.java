package io.pumphouse.api.delivery;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks parameter values before they are posted, while whoever gave them can still be told. */
public final class TriggerValues {
    private TriggerValues() {}

    /**
     * Throws unless every value suits a parameter and every required parameter has one.
     *
     * @param howToGive the mend for a missing parameter
     */
    public static void check(
            List<TriggerScope.Parameter> parameters,
            Map<String, String> values,
            Function<TriggerScope.Parameter, String> howToGive) {
        List<String> names =
                parameters.stream().map(TriggerScope.Parameter::name).toList();
        for (String name : values.keySet()) {
            if (!names.contains(name)) {
                throw bad("the package has no parameter " + RowErrors.quote(name) + "; " + Names.suggest(name, names));
            }
        }
        for (TriggerScope.Parameter parameter : parameters) {
            String text = values.get(parameter.name());
            if (isMissing(parameter, text)) {
                throw bad("the parameter '" + parameter.name() + "' has no value; " + howToGive.apply(parameter));
            }
            try {
                Conversions.parse(text, parameter.declaration());
            } catch (PumphouseException unfit) {
                throw bad("parameter '" + parameter.name() + "': " + unfit.problem());
            }
        }
    }

    private static boolean isMissing(TriggerScope.Parameter parameter, @Nullable String text) {
        if (text == null) {
            return parameter.isRequired();
        }
        boolean mayBeBlank = !parameter.isRequired() || parameter.type().equals(DataType.STRING);
        return text.isBlank() && (parameter.isFile() || !mayBeBlank);
    }

    private static PumphouseException bad(String problem) {
        return new PumphouseException(ErrorCode.BAD_PARAMETER, null, problem);
    }
}
