package io.pumphouse.app.command;

import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.settings.Name;
import io.pumphouse.app.ExampleProject;
import io.pumphouse.app.Installation;
import io.pumphouse.app.output.RunReport;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.app.serve.BrokerAccess;
import io.pumphouse.app.serve.Server;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.engine.run.Status;
import io.pumphouse.routes.OutgoingMessage;
import io.pumphouse.routes.QueueSender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Loads a workbook through a queue message, on throw-away embedded servers.",
        footer = "  pumphouse demo")
final class DemoCommand extends BaseCommand {
    private static final String QUEUE = "loads.expenses";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String FREE_PORTS = "broker: { port: 0 }\nhttp: { port: 0 }\n";

    @Override
    ExitCode execute(Terminal terminal) throws IOException {
        Path project = Files.createTempDirectory("pumphouse-demo");
        try {
            ExampleProject.writeTo(project);
            Path file = Files.writeString(
                    project.resolve(ExampleProject.CONFIGURATION), FREE_PORTS, StandardOpenOption.APPEND);
            return demonstrate(Configuration.find(file, null, Map.of()), terminal);
        } finally {
            try (Stream<Path> files = Files.walk(project)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static ExitCode demonstrate(Configuration configuration, Terminal terminal) {
        try (Installation installation = new Installation(configuration);
                Server server = Server.start(installation);
                QueueSender sender = new QueueSender(new BrokerAccess(configuration).address())) {
            terminal.note("Started a worker: " + server.describe());
            Map<String, String> parameters =
                    new TreeMap<>(Map.of("file", ExampleProject.WORKBOOK, "department", "sales"));
            terminal.note("Sending " + Json.of(parameters) + " to " + QUEUE);
            Json summary = Json.parse(sender.sendAndWait(QUEUE, new OutgoingMessage(parameters, null, null), PATIENCE)
                    .orElseThrow(() -> SendCommand.noReply(PATIENCE)));
            if (Status.parse(summary.text("status")) != Status.SUCCEEDED) {
                return ExitCode.of(RunReport.print(summary, terminal));
            }
            Database warehouse =
                    installation.engine().connections().get(new Name("warehouse", COMMAND_LINE), Database.class);
            terminal.forPeople(out -> {
                out.println();
                RunReport.write(summary, out);
                out.println("\nThe table 'expenses' now holds:\n");
            });
            try (RowReader rows = warehouse.read(new Name("expenses", COMMAND_LINE), List.of())) {
                terminal.rows(rows, Long.MAX_VALUE);
            }
            terminal.forPeople(out -> out.println("\n'pumphouse init DIR' gives you this project to change."));
            return ExitCode.SUCCESS;
        }
    }
}
