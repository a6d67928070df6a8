package io.pumphouse.engine.model.control;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.model.Variable;
import io.pumphouse.engine.yaml.Yaml;
import java.util.List;
import java.util.Map;

/** The keys that all containers have. */
public record Body(
        @Doc("The steps inside.") @Shorthand List<Yaml> steps,
        @Doc("Variables that only these steps see.") Map<Name, Variable.Settings> variables,

        @Doc("Whether all that these steps do, in all rounds, commits together in one database.") @Default("false")
        boolean transaction) {
    public Body {
        if (steps.isEmpty()) {
            throw new PumphouseException(ErrorCode.MISSING_SETTING, null, "this container does nothing; add 'steps'");
        }
    }
}
