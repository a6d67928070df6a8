package io.pumphouse.routes.drop;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.model.Parameter;
import io.pumphouse.engine.yaml.Binder;
import io.pumphouse.engine.yaml.Interpolation;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.engine.yaml.YamlParser;
import java.util.List;

/** Prepares drop triggers from YAML, for a package with a file parameter and the given others. */
record Triggers(FileStore store, DropTrigger type, List<TriggerScope.Parameter> parameters, boolean isFirst)
        implements TriggerScope {
    static final Parameter FILE = new Parameter("file", DataType.STRING, true, true);

    Triggers(FileStore store) {
        this(
                store,
                new DropTrigger(),
                List.of(
                        FILE,
                        new Parameter("department", DataType.STRING, false, false),
                        new Parameter("day", DataType.DATE, false, false)));
    }

    Triggers(FileStore store, DropTrigger type, List<TriggerScope.Parameter> parameters) {
        this(store, type, parameters, true);
    }

    /** For a further trigger of the same package. */
    Triggers second() {
        return new Triggers(store, type, parameters, false);
    }

    @Override
    public boolean isFirstToWant(String queue) {
        return isFirst;
    }

    Drop prepare(String settings) {
        Yaml yaml = YamlParser.parse("{connection: inbox, " + settings + "}", "package.yaml");
        return (Drop) type.prepare(new Binder(Interpolation.NONE).bind(yaml, DropTrigger.Settings.class), this);
    }

    @Override
    public String packageName() {
        return "sales";
    }

    @Override
    public <C extends NamedConnection> C connection(Name name, Class<C> wanted) {
        return wanted.cast(store);
    }
}
