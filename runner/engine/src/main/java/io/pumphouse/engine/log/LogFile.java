package io.pumphouse.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;

/** A file of entries between a fixed start and end, to which several processes may add. */
final class LogFile implements LogProvider.Log {
    static final String FILE_DOC = "The file to add to. '{date}' in its name starts a new one each day, by UTC.";

    private final Path pattern;
    private final String start;
    private final Function<LogEntry, String> line;
    private final String end;

    LogFile(Path pattern, String start, Function<LogEntry, String> line, String end) {
        this.pattern = pattern;
        this.start = start;
        this.line = line;
        this.end = end;
    }

    @Override
    public void write(List<LogEntry> entries) throws IOException {
        Path file = Path.of(pattern.toString()
                .replace("{date}", LocalDate.now(ZoneOffset.UTC).toString()));
        Files.createDirectories(requireNonNull(file.getParent()));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = channel.lock()) {
            long size = lock.channel().size();
            StringBuilder text = new StringBuilder(size == 0 ? start : "");
            entries.forEach(entry -> text.append(line.apply(entry)).append('\n'));
            channel.position(Math.max(0, size - end.length()));
            Channels.newOutputStream(channel).write(text.append(end).toString().getBytes(UTF_8));
        }
    }
}
