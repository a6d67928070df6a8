package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Queries;
import io.pumphouse.api.phase.SourceRow;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Undefined;

/** A query that a script calls as a function. */
final class Lookup {
    private final Name name;
    private final ScriptOptions.LookupSettings settings;
    private final Database database;
    private final List<String> parameters;
    private final Map<String, DataType> types = new HashMap<>();

    /** The first row, which is empty if there is none, and whether others follow. */
    private record Answer(Schema columns, List<Value> row, boolean several) {}

    Lookup(Name name, ScriptOptions.LookupSettings settings, Scope scope) {
        this.name = name;
        this.settings = settings;
        database = scope.connection(settings.connection(), Database.class);
        parameters = database.parametersOf(settings.query());
        if (settings.changes()) {
            database.checkFits(settings.query(), true);
        }
        settings.parameters().forEach((parameter, type) -> {
            if (!parameters.contains(parameter.text())) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        parameter.location(),
                        "the query has no :" + parameter + "; " + Names.suggest(parameter.text(), parameters));
            }
            types.put(parameter.text(), type);
        });
    }

    String name() {
        return name.text();
    }

    void check() {
        database.check(settings.query(), types);
    }

    Optional<Database> writes() {
        return settings.changes() ? Optional.of(database) : Optional.empty();
    }

    /** One run's function, with a cache of its own. {@code changed} are the databases that its script changes. */
    Sandbox.Host open(Sandbox sandbox, StepContext context, List<Database> changed) {
        // There is none if an earlier attempt has committed the changes.
        Optional<DatabaseSession> session = changed.contains(database) ? context.session(database) : Optional.empty();
        if (settings.changes()) {
            return arguments -> {
                Variables values = bound(values(arguments));
                session.ifPresent(open -> open.execute(settings.query(), values));
                return Undefined.instance;
            };
        }
        int remembered = session.isPresent() ? 0 : settings.cache();
        Map<List<@Nullable String>, Answer> recent = new LinkedHashMap<>(16, 0.75f, true);
        return arguments -> {
            List<Value> values = values(arguments);
            List<@Nullable String> key = new ArrayList<>();
            for (Value value : values) {
                key.add(value.type().kind().name());
                key.add(value.text());
            }
            Answer answer = recent.computeIfAbsent(
                    key,
                    absent -> ask(
                            values, session.map(DatabaseSession::queries).orElseGet(() -> context.queries(database))));
            if (recent.size() > remembered) {
                recent.remove(recent.keySet().iterator().next());
            }
            if (answer.several() && !settings.first()) {
                throw new PumphouseException(
                        ErrorCode.SEVERAL_MATCHES,
                        null,
                        "lookup '" + name + "' finds several rows for "
                                + Names.list(values.stream()
                                        .map(value -> RowErrors.quote(value.text()))
                                        .toList())
                                + "; narrow its query, or say 'first: true'");
            }
            return answer.row().isEmpty() ? null : sandbox.values().row(answer.columns(), answer.row());
        };
    }

    private List<Value> values(@Nullable Object[] arguments) {
        if (arguments.length != parameters.size()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SCRIPT,
                    null,
                    "lookup '" + name + "' is given " + arguments.length + " values; call it as lookups." + name + "("
                            + String.join(", ", parameters) + ")");
        }
        List<Value> values = new ArrayList<>(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            DataType type = types.get(parameters.get(i));
            values.add(type == null ? JsValues.fromScript(arguments[i], null) : JsValues.convert(arguments[i], type));
        }
        return values;
    }

    private Variables bound(List<Value> values) {
        return parameter -> values.get(parameters.indexOf(parameter));
    }

    private Answer ask(List<Value> values, Queries queries) {
        try (RowReader reader = queries.query(settings.query(), bound(values))) {
            List<Value> first = new ArrayList<>();
            int rows = 0;
            while (rows < 2) {
                Batch batch = reader.next(row -> {
                    throw row.problems().get(0).toException();
                });
                if (batch == null) {
                    break;
                }
                for (int column = 0;
                        rows == 0 && batch.size() > 0 && column < batch.schema().size();
                        column++) {
                    first.add(new SourceRow(batch, 0).get(column));
                }
                rows += batch.size();
            }
            return new Answer(reader.schema(), first, rows > 1);
        }
    }
}
