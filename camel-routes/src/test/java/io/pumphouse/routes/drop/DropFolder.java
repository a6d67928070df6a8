package io.pumphouse.routes.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.pumphouse.api.delivery.Feed;
import io.pumphouse.routes.ftp.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A watched folder with its host, a clock that moves only when told, and the warnings that were logged. */
final class DropFolder implements AutoCloseable, InstantSource {
    final TestServer server;
    final Triggers triggers;
    final Host host;
    private final String settings;
    private final ch.qos.logback.classic.Logger log =
            (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Drop.class.getPackageName());
    private final ListAppender<ILoggingEvent> events = new ListAppender<>();
    // Claims never go back in time, so each test starts later than any before it has ended.
    private static final AtomicLong DAYS = new AtomicLong();
    private volatile Instant now = Instant.now().plus(Duration.ofDays(DAYS.addAndGet(100)));
    Feed feed;

    DropFolder(Path home, String settings) throws Exception {
        this(TestServer.Protocol.LOCAL, home, settings);
    }

    DropFolder(TestServer.Protocol protocol, Path home, String settings) throws Exception {
        this.settings = settings;
        server = new TestServer(protocol, home);
        triggers = new Triggers(server.store());
        host = new Host(home.resolve("spool"));
        feed = newFeed();
        events.start();
        log.addAppender(events);
    }

    Feed newFeed() {
        return triggers.prepare(settings).feed(host, this);
    }

    void restart() {
        feed = newFeed();
    }

    void pollAfter(long seconds) {
        now = now.plusSeconds(seconds);
        feed.poll();
    }

    void runAfter(long seconds) {
        pollAfter(seconds);
        host.drain(feed);
    }

    void run() {
        runAfter(1);
    }

    Path put(String path, String content) {
        return put(path, content.getBytes(UTF_8));
    }

    Path put(String path, byte[] content) {
        try {
            Path file = server.folder.resolve(path);
            Files.createDirectories(file.getParent());
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void put(String path, String content, String modified) throws IOException {
        Files.setLastModifiedTime(put(path, content), FileTime.from(Instant.parse(modified + "T10:00:00Z")));
    }

    /** What a sender does that still has its file open, wherever that now lies. */
    void grow(String place) {
        try (Stream<Path> files = Files.walk(server.folder.resolve(place))) {
            Files.writeString(
                    files.filter(Files::isRegularFile).findFirst().orElseThrow(), " more", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every file, without the names of the claims' own folders. */
    List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(server.folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> server.folder
                            .relativize(file)
                            .toString()
                            .replaceFirst("^(claimed)/[^/]+|^(done|failed)/[^/]+/[^/]+", "$1$2"))
                    .sorted()
                    .toList();
        }
    }

    String report() throws IOException {
        try (Stream<Path> files = Files.walk(server.folder.resolve("failed"))) {
            return Files.readString(files.filter(file -> file.toString().endsWith("report.txt"))
                    .findFirst()
                    .orElseThrow());
        }
    }

    List<String> warnings() {
        return events.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public void close() throws IOException {
        log.detachAppender(events);
        server.close();
    }
}
