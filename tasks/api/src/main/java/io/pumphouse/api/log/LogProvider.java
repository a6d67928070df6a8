package io.pumphouse.api.log;

import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A kind of entry under {@code logs} in the configuration. Found by {@link java.util.ServiceLoader}. */
public interface LogProvider<S extends Record> {
    String name();

    Class<S> settingsType();

    /** Checks the settings. It touches no file or server. */
    Log prepare(S settings, Surroundings surroundings);

    /** What a log can refer to. */
    interface Surroundings {
        /** Where relative paths start. */
        Path base();

        <C extends NamedConnection> C connection(Name name, Class<C> type);
    }

    /** Called on a thread of its own, so a slow or failing log never holds up a run. */
    @FunctionalInterface
    interface Log {
        void write(List<LogEntry> entries) throws IOException, InterruptedException;
    }
}
