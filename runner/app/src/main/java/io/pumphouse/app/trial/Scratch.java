package io.pumphouse.app.trial;

import io.pumphouse.api.machine.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary folder, which closing removes. */
public record Scratch(Path folder) implements AutoCloseable {
    public static Scratch create(String purpose) {
        try {
            return new Scratch(Files.createTempDirectory("pumphouse-" + purpose).toRealPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Machine.delete(folder);
    }
}
