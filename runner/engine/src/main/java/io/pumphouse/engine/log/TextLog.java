package io.pumphouse.engine.log;

import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.Json;
import java.util.StringJoiner;

/** A log for people to read. */
public final class TextLog implements LogProvider<TextLog.Settings> {
    @Doc("Adds a line of text to a file for each event.")
    @Example("""
            logs:
              - text: logs/runs-{date}.log
            """)
    public record Settings(@Doc(LogFile.FILE_DOC) @Shorthand String file) {}

    @Override
    public String name() {
        return "text";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Log prepare(Settings settings, Surroundings surroundings) {
        return new LogFile(
                surroundings.base().resolve(settings.file()),
                "",
                entry -> entry.time() + " " + entry.level() + " " + entry.event() + " " + words(entry),
                "");
    }

    /** The message is quoted, so that a value in it cannot pass for a line or a detail. */
    static String words(LogEntry entry) {
        StringJoiner words = new StringJoiner(" ");
        entry.details().forEach((name, value) -> words.add(name + "=" + value));
        return entry.message().isEmpty() ? words.toString() : words + " " + Json.write(entry.message());
    }
}
