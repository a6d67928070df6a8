package io.pumphouse.api.component;

import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a component can refer to while it is prepared. */
public interface Scope {
    /** The type of each variable that the step can read. */
    Map<String, DataType> variables();

    /** Fails at the name's location if there is no such connection, or it is of another type. Does not connect. */
    <C extends NamedConnection> C connection(Name name, Class<C> type);

    List<FileFormat> formats();

    /** The names of the variables that hold rows. */
    default Set<String> rowsets() {
        return Set.of();
    }

    /** The type of a variable that the step may set. Fails at the name's location if there is no such variable. */
    default DataType assignable(Name variable) {
        throw Variables.unknown(variable.text(), variable.location());
    }

    /** Fails at the name's location unless it is a variable that holds rows, as a list does. */
    default void checkRowset(Name variable) {
        throw Variables.unknown(variable.text(), variable.location());
    }
}
