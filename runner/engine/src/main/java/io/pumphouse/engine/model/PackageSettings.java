package io.pumphouse.engine.model;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.yaml.Yaml;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys at the top of a package file. */
public record PackageSettings(
        @Doc("What commands and the history call the package.")
        Name name,

        @Doc("What it is for.") @Nullable String description,

        @Doc("The only things that a message or --set can set.")
        Map<Name, Parameter.Settings> parameters,

        @Doc("Values that its steps can read and set.") Map<Name, Variable.Settings> variables,
        @Doc("What starts it.") List<Yaml> triggers,
        @Doc("What it does, in order.") List<Yaml> steps) {
    public PackageSettings {
        Identifiers.checkLabel(name, "package");
        if (steps.isEmpty()) {
            throw new PumphouseException(ErrorCode.MISSING_SETTING, null, "the package does nothing; add 'steps'");
        }
    }
}
