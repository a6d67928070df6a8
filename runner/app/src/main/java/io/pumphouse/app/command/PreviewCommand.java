package io.pumphouse.app.command;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.FilePreview;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = "Shows a file as 'read' sees it, and suggests types for its columns.",
        footer = {
            "  pumphouse preview march.xlsx --with sheet=North --with headerRow=4",
            "  pumphouse preview export.csv --with encoding=windows-1252 --with 'columns={net: decimal}'"
        })
final class PreviewCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "A file in any format that 'read' takes.")
    private Path file;

    @Option(names = "--with", paramLabel = "KEY=VALUE", description = "A setting of 'read'. VALUE is YAML.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--limit", paramLabel = "N", description = "How many rows to show. Default: ${DEFAULT-VALUE}.")
    private long limit = 20;

    @Option(names = "--all", description = "Show every row.")
    private boolean all;

    @Override
    ExitCode execute(Terminal terminal) {
        FilePreview preview =
                failingAs(ExitCode.BAD_COMMAND, () -> new FilePreview(new LocalFile(file, file.toString()), settings));
        terminal.preview(preview, all ? Long.MAX_VALUE : Math.max(0, limit));
        return ExitCode.SUCCESS;
    }
}
