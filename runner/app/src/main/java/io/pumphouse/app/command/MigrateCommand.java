package io.pumphouse.app.command;

import io.pumphouse.app.output.Terminal;
import io.pumphouse.migrate.Migration;
import io.pumphouse.migrate.Report;
import io.pumphouse.migrate.draft.Draft;
import io.pumphouse.migrate.draft.Drafts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "migrate",
        description = "Converts DTS and SSIS packages, and reports what is left to do by hand.",
        footer = {"  pumphouse migrate Nightly.dtsx --out converted", "  pumphouse migrate old-projects --out converted"
        })
final class MigrateCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Packages, projects, or folders of them.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "The folder for the packages, their configuration and the report.")
    private Path out = Path.of("");

    @Override
    ExitCode execute(Terminal terminal) throws IOException {
        Drafts drafts = new Migration().convert(files);
        if (!drafts.packages().isEmpty()) {
            Migration.write(drafts, out);
        }
        terminal.result(Report.json(drafts, out), text -> {
            for (Draft draft : drafts.packages()) {
                text.println(Migration.fileOf(draft, out) + ": " + draft.converted() + " converted"
                        + (draft.manual().isEmpty() ? "" : ", " + draft.manual().size() + " to do by hand"));
            }
            text.println(Report.summary(drafts));
            if (!drafts.packages().isEmpty()) {
                text.println("Read " + out.resolve(Migration.REPORT) + " next.");
            }
        });
        drafts.refusals().forEach(refusal -> terminal.note(Report.shown(refusal.source()) + ": " + refusal.reason()));
        return drafts.refusals().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILED;
    }
}
