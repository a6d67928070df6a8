package io.pumphouse.app.command;

import io.pumphouse.app.Installation;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.run.Repair;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retry",
        description = "Runs the rest of a failed or cancelled run, in this process. Finished steps are kept.",
        footer = "  pumphouse retry 20270131-093000-7k2m9q4x --latest")
final class RetryCommand extends BaseCommand {
    @Parameters(paramLabel = "RUN", description = "A run's id.")
    private String id;

    @Option(names = "--latest", description = "Use the package as it is now, not as the run had it.")
    private boolean latest;

    @Option(
            names = "--force",
            description = "Go ahead though later runs changed the same rows, or the run was a duplicate.")
    private boolean force;

    @Override
    ExitCode execute(Terminal terminal) {
        try (Installation installation = installation()) {
            return RunCommand.runAndReport(
                    installation,
                    terminal,
                    runner -> new Repair(installation.engine(), runner).retry(id, latest, force));
        }
    }
}
