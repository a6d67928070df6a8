package io.pumphouse.app.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.app.Installation;
import io.pumphouse.app.copy.CopyPackage;
import io.pumphouse.app.copy.Side;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.PackageSource;
import io.pumphouse.engine.run.Arguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "copy",
        description =
                "Copies rows between files and databases. A table that is missing is created, with types from the whole source.",
        footer = {
            "  pumphouse copy march.xlsx @warehouse/expenses --with sheet=North",
            "  pumphouse copy legacy.mdb @warehouse --save packages/upgrade.yaml",
            "  pumphouse copy @warehouse 'export/{table}.parquet'"
        })
final class CopyCommand extends BaseCommand {
    private static final String UNSAVED = "copy";

    @Parameters(
            index = "0",
            paramLabel = "FROM",
            description = "A file, @connection/table, or @connection for all its tables.")
    private String from;

    @Parameters(
            index = "1",
            paramLabel = "TO",
            description =
                    "A file or @connection/table. For all tables or sheets: @connection, an Access file, or a path with {table} in it.")
    private String to;

    @Option(names = "--query", paramLabel = "SQL", description = "Copy a query's rows from @connection.")
    private @Nullable String query;

    @Option(names = "--with", paramLabel = "KEY=VALUE", description = "A setting of 'read'. VALUE is YAML.")
    private Map<String, String> read = new LinkedHashMap<>();

    @Option(names = "--write", paramLabel = "KEY=VALUE", description = "A setting of 'write', such as mode=replace.")
    private Map<String, String> write = new LinkedHashMap<>();

    @Option(
            names = "--max-errors",
            paramLabel = "N",
            description = "How many rows of each table may be rejected. Default: 0.")
    private long maxErrors;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Keep the package in this new file, to edit or run again.")
    private @Nullable Path save;

    @Override
    ExitCode execute(Terminal terminal) throws IOException {
        Path file = requireNonNullElse(save, Path.of(UNSAVED)).toAbsolutePath().normalize();
        try (Installation installation = installation()) {
            installation.openCatalogAhead();
            Engine engine = installation.engine();
            PackageSource source = failingAs(ExitCode.BAD_COMMAND, () -> source(file, engine));
            DataPackage pack =
                    failingAs(ExitCode.BAD_COMMAND, () -> engine.compiler().compile(source));
            if (save != null) {
                Files.createDirectories(source.folder());
                Files.writeString(file, source.text(), StandardOpenOption.CREATE_NEW);
                terminal.note("saved the package as " + save);
            }
            try (Arguments arguments = Arguments.fromOperator(pack, Map.of(), engine::spool)) {
                return RunCommand.runAndReport(installation, terminal, runner -> runner.run(pack, arguments));
            }
        }
    }

    private PackageSource source(Path file, Engine engine) {
        if (save != null && Files.exists(file)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    COMMAND_LINE,
                    save + " already exists; run it with 'pumphouse run', or save under another name");
        }
        CopyPackage.Request request =
                new CopyPackage.Request(Side.parse(from), Side.parse(to), query, read, write, maxErrors);
        String name =
                String.valueOf(file.getFileName()).replaceAll("\\.ya?ml$", "").replaceAll("[^\\w-]+", "-");
        return PackageSource.of(file, new CopyPackage(request, engine, requireNonNull(file.getParent())).text(name));
    }
}
