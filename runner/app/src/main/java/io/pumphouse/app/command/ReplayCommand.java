package io.pumphouse.app.command;

import io.pumphouse.app.Installation;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.run.Repair;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description =
                "Loads the mended rows of a report, with the package and the parameters of the load that rejected them.",
        footer = "  pumphouse replay rows-to-mend-load.xlsx")
final class ReplayCommand extends BaseCommand {
    @Parameters(paramLabel = "REPORT", description = "The workbook of rejected rows, mended and saved.")
    private Path report;

    @Override
    ExitCode execute(Terminal terminal) {
        try (Installation installation = installation()) {
            return RunCommand.runAndReport(
                    installation, terminal, runner -> new Repair(installation.engine(), runner).replay(report));
        }
    }
}
