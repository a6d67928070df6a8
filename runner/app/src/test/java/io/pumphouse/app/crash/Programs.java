package io.pumphouse.app.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs other programs to their end. */
final class Programs {
    record Ended(int exit, String output) {}

    private Programs() {}

    static String ofJdk(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    static Ended attempt(ProcessBuilder command) {
        try {
            Process process = command.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ended(process.onExit().join().exitValue(), output);
        } catch (IOException missing) {
            return new Ended(-1, missing.toString());
        }
    }

    static void run(ProcessBuilder command) {
        Ended ended = attempt(command);
        assertThat(ended.exit()).as(ended.output()).isZero();
    }

    static void run(Object... words) {
        run(new ProcessBuilder(Stream.of(words).map(Object::toString).toList()));
    }
}
