package io.pumphouse.app.command;

import io.pumphouse.app.Installation;
import io.pumphouse.app.output.ProgressDisplay;
import io.pumphouse.app.output.RunReport;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.run.Arguments;
import io.pumphouse.engine.run.Run;
import io.pumphouse.engine.run.Runner;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Runs a package now, in this process. Ctrl-C cancels it.",
        footer = "  pumphouse run monthly-expenses --set file=march.xlsx --set department=sales")
final class RunCommand extends BaseCommand {
    @Parameters(paramLabel = "PACKAGE", description = "A package's name, or its file.")
    private String name;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A parameter. A file is looked for in the working directory, then under its connection.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Override
    ExitCode execute(Terminal terminal) {
        try (Installation installation = installation()) {
            installation.openCatalogAhead();
            Engine engine = installation.engine();
            DataPackage pack = failingAs(
                    ExitCode.PACKAGE_INVALID,
                    () -> engine.compiler().compile(engine.packageFolder().find(name)));
            try (Arguments arguments =
                    failingAs(ExitCode.BAD_COMMAND, () -> Arguments.fromOperator(pack, values, engine::spool))) {
                return runAndReport(installation, terminal, runner -> runner.run(pack, arguments));
            }
        }
    }

    static ExitCode runAndReport(Installation installation, Terminal terminal, Function<Runner, Run> work) {
        try (Runner runner = installation.engine().newRunner(installation.catalog(), ProgressDisplay.ifOnTerminal())) {
            return StopOnSignal.during(
                    () -> ExitCode.of(RunReport.print(work.apply(runner).summary(), terminal)), runner::cancelAll);
        }
    }
}
