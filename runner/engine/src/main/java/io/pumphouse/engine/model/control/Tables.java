package io.pumphouse.engine.model.control;

import io.pumphouse.api.component.Enumerator;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.TableListing;
import io.pumphouse.api.connection.Wildcard;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.model.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists a database's tables and views for a {@code foreach}. */
public final class Tables implements Enumerator<Tables.Settings> {
    private static final List<String> FIELDS = List.of("table", "schema", "name", "kind");

    @Doc(
            "The tables or views of a database. An item has 'table' (as a 'table' setting takes it), 'schema', 'name' and 'kind'.")
    @Example("""
            steps:
              - name: backup
                foreach:
                  tables: { connection: warehouse, match: "cust*" }
                  as: each
                  steps:
                    - name: export
                      flow:
                        - read: { connection: warehouse, table: "${each}" }
                        - write: { file: "backup/${each.name}.csv" }
            """)
    public record Settings(
            @Doc("The database.") @Shorthand Name connection,

            @Doc("Only names that match this, where * is any text and ? one character.") @Default("*")
            String match,

            @Doc("Only this schema.") @Nullable String schema,
            @Doc("What to list.") @Default("table") List<TableListing.Kind> kinds) {}

    @Override
    public String name() {
        return "tables";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        return new Listing(
                scope.connection(settings.connection(), Database.class), Wildcard.of(settings.match()), settings);
    }

    private record Listing(Database database, Wildcard match, Settings settings) implements Plan {
        @Override
        public Map<String, DataType> fields() {
            Map<String, DataType> fields = new LinkedHashMap<>();
            FIELDS.forEach(field -> fields.put(field, DataType.STRING));
            return fields;
        }

        @Override
        public Rowset list(StepContext context) {
            return new Rowset(
                    Values.schema(fields()),
                    database.tables().stream()
                            .filter(table -> settings.kinds().contains(table.kind()) && match.matches(table.name()))
                            .filter(table -> settings.schema() == null
                                    || settings.schema().equalsIgnoreCase(table.schema()))
                            .map(table -> List.of(
                                    Value.of(table.spelling()),
                                    Value.of(table.schema()),
                                    Value.of(table.name()),
                                    Value.of(table.kind().name().toLowerCase(Locale.ROOT))))
                            .toList());
        }
    }
}
