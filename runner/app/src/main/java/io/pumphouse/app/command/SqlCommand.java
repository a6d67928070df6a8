package io.pumphouse.app.command;

import io.pumphouse.api.connection.Database;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.app.Installation;
import io.pumphouse.app.output.Printable;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Runs SQL on a connection, commits it, and prints any rows.",
        footer = {
            "  pumphouse sql warehouse 'select count(*) from expenses'",
            "  pumphouse sql warehouse 'select * from expenses where vendor = :v' --set v=ACME"
        })
final class SqlCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CONNECTION", description = "A database in the configuration.")
    private String connection;

    @Parameters(index = "1", paramLabel = "TEXT", description = "One or more statements.")
    private String text;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Text to bind as :NAME.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Override
    ExitCode execute(Terminal terminal) {
        try (Installation installation = installation()) {
            Database database = failingAs(
                    ExitCode.BAD_COMMAND,
                    () -> installation.engine().connections().get(new Name(connection, COMMAND_LINE), Database.class));
            AtomicBoolean hadRows = new AtomicBoolean();
            long changed = database.executeDirectly(new Sql(text, COMMAND_LINE), variables(values), rows -> {
                hadRows.set(true);
                terminal.rows(rows, Long.MAX_VALUE);
            });
            if (!hadRows.get()) {
                Json none = new Json()
                        .put("columns", List.of())
                        .put("types", List.of())
                        .put("rows", List.of());
                terminal.result(none.put("rowsAffected", changed), Printable.count(changed, "row") + " changed");
            }
        }
        return ExitCode.SUCCESS;
    }
}
