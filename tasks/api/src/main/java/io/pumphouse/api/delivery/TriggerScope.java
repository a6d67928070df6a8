package io.pumphouse.api.delivery;

import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import java.util.List;

/** What a trigger can refer to while it is prepared. */
public interface TriggerScope {
    /** A parameter of the package. A file's type is string. */
    record Parameter(String name, DataType type, boolean isFile, boolean isRequired) {}

    String packageName();

    List<Parameter> parameters();

    /** Fails at the name's location if there is no such connection, or it is of another type. Does not connect. */
    <C extends NamedConnection> C connection(Name name, Class<C> type);
}
