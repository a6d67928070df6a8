package io.pumphouse.app.command;

import io.pumphouse.app.Installation;
import io.pumphouse.app.Logging;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.app.serve.Server;
import io.pumphouse.engine.Json;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;

@Command(
        name = "serve",
        description = {
            "Starts the worker, which runs packages as their messages arrive.",
            "It prints a line that starts with 'ready' once it is listening. Ctrl-C or SIGTERM lets running loads finish."
        },
        footer = "  pumphouse serve --config /etc/pumphouse/pumphouse.yaml")
final class ServeCommand extends BaseCommand {
    @Override
    ExitCode execute(Terminal terminal) {
        Logging.logEachRun();
        CompletableFuture<ExitCode> stopped = new CompletableFuture<>();
        return StopOnSignal.during(
                () -> {
                    try (Installation installation = installation();
                            Server server = Server.start(installation)) {
                        if (server.awaitListening(stopped)) {
                            terminal.result(
                                    new Json().put("status", "ready").put("serving", server.describe()),
                                    "ready: " + server.describe());
                        }
                        return stopped.join();
                    }
                },
                () -> stopped.complete(ExitCode.SUCCESS));
    }
}
