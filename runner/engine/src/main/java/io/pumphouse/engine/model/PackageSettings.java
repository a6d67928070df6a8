package io.pumphouse.engine.model;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.model.control.HandlerSettings;
import io.pumphouse.engine.yaml.Yaml;
import java.time.Duration;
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

        @Doc("How many tasks of one run work at once. Left out, 8, or a loop's 'parallel' if that is more.") @Nullable
        Integer maxParallel,

        @Doc("How long a run may take.") @Nullable Duration timeout,

        @Doc("Steps to run when something happens in the run.")
        Map<EventKind, HandlerSettings> events,

        @Doc("What it does.") List<Yaml> steps) {
    public PackageSettings {
        Identifiers.checkLabel(name, "package");
        if (maxParallel != null && maxParallel < 1) {
            throw new PumphouseException(ErrorCode.BAD_SETTING, null, "'maxParallel' is 0; use 1 or more");
        }
        if (steps.isEmpty()) {
            throw new PumphouseException(ErrorCode.MISSING_SETTING, null, "the package does nothing; add 'steps'");
        }
    }
}
