package io.pumphouse.engine.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Value;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.Held;
import io.pumphouse.engine.model.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The parameters of a run and the outputs of its finished steps. */
final class RunVariables implements Variables {
    private final Arguments arguments;
    private final RunStart start;
    private final Map<String, Value> values;

    private final Map<String, Rowset> rowsets = new HashMap<>();
    private final Map<String, Variable> declared;

    RunVariables(DataPackage pack, Arguments arguments, RunStart start) {
        this.arguments = arguments;
        this.start = start;
        this.values = new HashMap<>(arguments.values());
        this.declared = pack.variables();
        if (arguments.problem().isEmpty()) {
            declared.forEach((name, variable) -> assign(name, variable.initial().apply(this)));
        }
    }

    Held fit(String name, Held held) {
        return requireNonNull(declared.get(name)).fit(held);
    }

    void assign(String name, Held held) {
        if (held instanceof Held.One one) {
            values.put(name, one.value());
        } else {
            rowsets.put(name, ((Held.Rows) held).rowset());
        }
    }

    @Override
    public Rowset rows(String name) {
        return requireNonNull(rowsets.get(Variable.listedName(name)));
    }

    void addOutputs(StepRecord step) {
        step.allOutputs().forEach((output, value) -> values.put(step.name() + "." + output, value));
    }

    @Override
    public Value get(String name) {
        Value value = values.get(name);
        if (value == null) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_VARIABLE, null, "'" + name + "' has no value, since its step has not set it");
        }
        return value;
    }

    @Override
    public Optional<LocalFile> file(String name) {
        // Asked here too, so that a file which is known to be partial fails for that reason, and before any work.
        arguments.confirmWhole().run();
        Optional<LocalFile> file = arguments.file(name);
        if (arguments.hasChanged(name, start)) {
            throw new PumphouseException(
                    ErrorCode.INPUT_CHANGED,
                    Location.named(file.orElseThrow().name()),
                    "the file has changed since the run was interrupted; to load it as it is now, use 'pumphouse retry "
                            + start.id() + "'");
        }
        return file;
    }

    @Override
    public LocalFile fetch(FileStore store, String path) {
        return arguments.downloads().fetch(store, path);
    }
}
