package io.pumphouse.engine.log;

import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.Json;

/** A log for programs to read. */
public final class JsonLinesLog implements LogProvider<JsonLinesLog.Settings> {
    @Doc("Adds a JSON object, on a line of its own, to a file for each event.")
    @Example("""
            logs:
              - jsonLines: logs/runs.jsonl
                events: [after, error, warning]
            """)
    public record Settings(@Doc(LogFile.FILE_DOC) @Shorthand String file) {}

    @Override
    public String name() {
        return "jsonLines";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Log prepare(Settings settings, Surroundings surroundings) {
        return new LogFile(surroundings.base().resolve(settings.file()), "", JsonLinesLog::line, "");
    }

    private static String line(LogEntry entry) {
        Json json =
                new Json().put("time", entry.time()).put("level", entry.level()).put("event", entry.event());
        entry.details().forEach(json::put);
        return json.put("message", entry.message()).toString();
    }
}
