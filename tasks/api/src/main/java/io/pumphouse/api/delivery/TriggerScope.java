package io.pumphouse.api.delivery;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import java.util.List;

/** What a trigger can refer to while it is prepared. */
public interface TriggerScope {
    /** A parameter of the package. A file's type is string. */
    record Parameter(String name, ColumnDeclaration declaration, boolean isFile, boolean isRequired) {
        public Parameter(String name, DataType type, boolean isFile, boolean isRequired) {
            this(name, ColumnDeclaration.of(type), isFile, isRequired);
        }

        public DataType type() {
            return requireNonNull(declaration.type());
        }
    }

    String packageName();

    List<Parameter> parameters();

    /** Whether no trigger above this one in the package has asked about the same queue. */
    default boolean isFirstToWant(String queue) {
        return true;
    }

    /** Fails at the name's location if there is no such connection, or it is of another type. Does not connect. */
    <C extends NamedConnection> C connection(Name name, Class<C> type);
}
