package io.pumphouse.app.command;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Lets Ctrl-C and SIGTERM end a command in good order, and with its own exit code. */
final class StopOnSignal {
    private StopOnSignal() {}

    /** On a signal, calls {@code stop}, which must make {@code work} return, and then exits with what it returns. */
    static ExitCode during(Supplier<ExitCode> work, Runnable stop) {
        CompletableFuture<ExitCode> outcome = new CompletableFuture<>();
        Thread hook = new Thread(
                () -> {
                    if (!outcome.isDone()) {
                        stop.run();
                        Runtime.getRuntime().halt(outcome.join().number());
                    }
                },
                "stop");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            outcome.complete(work.get());
            return outcome.join();
        } finally {
            outcome.complete(ExitCode.FAILED);
        }
    }
}
