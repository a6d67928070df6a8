package io.pumphouse.engine.model;

import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;

/** Converts a DTS or SSIS file as it is asked for. Found by {@code ServiceLoader}. */
public interface LegacyPackages {
    /** The further key of a converted package: the connections that the original describes. */
    String CONNECTIONS = "connections";

    boolean reads(Path file);

    String toYaml(Path file);

    static Optional<LegacyPackages> readerOf(Path file) {
        return ServiceLoader.load(LegacyPackages.class).findFirst().filter(reader -> reader.reads(file));
    }
}
