package io.pumphouse.app.command;

import io.pumphouse.app.ExampleProject;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.reference.PackageSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a working project to start from.", footer = "  pumphouse init loads")
final class InitCommand extends BaseCommand {
    @Parameters(paramLabel = "DIR", description = "Where to put it. No existing file is overwritten.")
    private Path folder;

    @Override
    ExitCode execute(Terminal terminal) throws IOException {
        ExampleProject.writeTo(folder);
        ExampleProject.addSchema(folder);
        List<String> files = new ArrayList<>(ExampleProject.FILES);
        files.add(PackageSchema.FILE);
        terminal.result(
                new Json().put("folder", folder.toAbsolutePath().normalize()).put("files", files), out -> {
                    files.forEach(file -> out.println("wrote " + folder.resolve(file)));
                    String arguments = " --set file=" + ExampleProject.WORKBOOK + " --set department=sales";
                    out.println("\nIn that folder, load the sample workbook now:\n  pumphouse run monthly-expenses"
                            + arguments);
                    out.println("or start 'pumphouse serve', and send it a message:\n  pumphouse send loads.expenses"
                            + arguments + " --wait");
                    out.println("'pumphouse test' runs the package's tests on a throw-away database.");
                });
        return ExitCode.SUCCESS;
    }
}
