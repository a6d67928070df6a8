package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs SQL in the step's transaction. */
public final class SqlTask implements Task<SqlTask.Settings> {
    private static final String ROWS_AFFECTED = "rowsAffected";

    public record Settings(
            @Doc("The database.") Name connection,

            @Doc("One or more statements. :name binds a variable.")
            Sql run) {}

    @Override
    public String name() {
        return "sql";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        Database database = scope.connection(settings.connection(), Database.class);
        Set<String> known = scope.variables().keySet();
        for (String variable : database.parametersOf(settings.run())) {
            if (!known.contains(variable)) {
                throw new PumphouseException(
                        ErrorCode.UNKNOWN_VARIABLE,
                        settings.run().location(),
                        "no variable '" + variable + "'; " + Names.suggest(variable, known));
            }
        }
        return new Script(database, settings.run());
    }

    private record Script(Database database, Sql sql) implements Plan {
        @Override
        public Map<String, Value> run(StepContext context) {
            long changed = context.session(database)
                    .map(session -> session.execute(sql, context.variables()))
                    .orElse(0L);
            return Map.of(ROWS_AFFECTED, Value.of(changed));
        }

        @Override
        public Map<String, DataType> outputs() {
            return Map.of(ROWS_AFFECTED, DataType.LONG);
        }

        @Override
        public List<Database> writes() {
            return List.of(database);
        }
    }
}
