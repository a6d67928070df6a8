package io.pumphouse.engine.model;

import io.pumphouse.api.component.Scope;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.config.Connections;
import java.util.List;
import java.util.Map;

/** What the components of one step can refer to. */
public record StepScope(Map<String, DataType> variables, Connections connections, List<FileFormat> formats)
        implements Scope {
    @Override
    public <C extends NamedConnection> C connection(Name name, Class<C> type) {
        return connections.get(name, type);
    }
}
