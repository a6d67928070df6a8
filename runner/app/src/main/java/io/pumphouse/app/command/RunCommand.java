package io.pumphouse.app.command;

import io.pumphouse.app.Installation;
import io.pumphouse.app.output.DryRunReport;
import io.pumphouse.app.output.ProgressDisplay;
import io.pumphouse.app.output.RunReport;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.app.trial.DryRun;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.run.Arguments;
import io.pumphouse.engine.run.Run;
import io.pumphouse.engine.run.Runner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--dry-run", description = "Commit nothing and do nothing outside, but report what would change.")
    private boolean dryRun;

    @Override
    ExitCode execute(Terminal terminal) {
        if (dryRun) {
            return dryRun(terminal);
        }
        try (Installation installation = installation()) {
            installation.openCatalogAhead();
            Engine engine = installation.engine();
            DataPackage pack = compile(engine);
            try (Arguments arguments = arguments(engine, pack)) {
                return runAndReport(installation, terminal, runner -> runner.run(pack, arguments));
            }
        }
    }

    private ExitCode dryRun(Terminal terminal) {
        Configuration configuration = configuration();
        AtomicReference<@Nullable DryRun> running = new AtomicReference<>();
        // The signal waits for the scratch folder to go, too.
        return StopOnSignal.during(
                () -> {
                    try (DryRun dry = failingAs(ExitCode.BAD_COMMAND, () -> new DryRun(configuration))) {
                        running.set(dry);
                        DataPackage pack = compile(dry.engine());
                        try (Arguments arguments = arguments(dry.engine(), pack)) {
                            return ExitCode.of(DryRunReport.print(dry.run(pack, arguments, List.of()), terminal));
                        }
                    }
                },
                () -> Optional.ofNullable(running.get()).ifPresent(DryRun::cancel));
    }

    private DataPackage compile(Engine engine) {
        return failingAs(
                ExitCode.PACKAGE_INVALID,
                () -> engine.compiler().compile(engine.packageFolder().find(name)));
    }

    private Arguments arguments(Engine engine, DataPackage pack) {
        return failingAs(ExitCode.BAD_COMMAND, () -> Arguments.fromOperator(pack, values, engine::spool));
    }

    static ExitCode runAndReport(Installation installation, Terminal terminal, Function<Runner, Run> work) {
        try (Runner runner = installation.engine().newRunner(installation.catalog(), ProgressDisplay.ifOnTerminal())) {
            return StopOnSignal.during(
                    () -> ExitCode.of(RunReport.print(work.apply(runner).summary(), terminal)), runner::cancelAll);
        }
    }
}
