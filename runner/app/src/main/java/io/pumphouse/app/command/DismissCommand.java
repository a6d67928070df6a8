package io.pumphouse.app.command;

import io.pumphouse.app.Installation;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "dismiss",
        description = "Gives up on a failed or cancelled run. Its key, receipts and file go 30 days later.",
        footer = "  pumphouse dismiss 20270131-093000-7k2m9q4x")
final class DismissCommand extends BaseCommand {
    @Parameters(paramLabel = "RUN", description = "A run's id.")
    private String id;

    @Override
    ExitCode execute(Terminal terminal) {
        try (Installation installation = installation()) {
            installation.catalog().dismiss(id);
        }
        terminal.result(new Json().put("run", id).put("dismissed", true), "dismissed " + id);
        return ExitCode.SUCCESS;
    }
}
