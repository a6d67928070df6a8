package io.pumphouse.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.api.connection.Database;
import io.pumphouse.catalog.Catalog;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.config.Configuration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A web server on loopback, and ways to call it. */
abstract class ServedSite {
    static final String HOST = "127.0.0.1";
    static final int LARGEST_FILE = 1 << 20;
    static final String LOGIN = "Authorization: Bearer " + RecordingSite.TOKEN + "\r\n";
    static final RecordingSite SITE = new RecordingSite();
    static final Console CONSOLE = emptyConsole();
    static final WebServer SERVER = WebServer.start(new Listener(HOST, 0), SITE, CONSOLE, LARGEST_FILE);
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path spool;

    @BeforeEach
    void reset() {
        SITE.reset(spool);
    }

    @AfterEach
    void leavesNothingInTheSpool() {
        await().pollDelay(Duration.ZERO).untilAsserted(() -> assertThat(spool).isEmptyDirectory());
    }

    private static Console emptyConsole() {
        try {
            Path folder = Files.createTempDirectory(Path.of("target"), "console");
            Path file = Files.writeString(folder.resolve("pumphouse.yaml"), "data: .");
            Engine engine = new Engine(Configuration.find(file, null, Map.of()));
            Catalog catalog = new Catalog((Database) engine.connections().embeddedDatabase("catalog"));
            return new Console(catalog.accounts(), catalog.audit(), List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://" + HOST + ":" + SERVER.port() + path));
    }

    static HttpRequest.Builder trigger(String nameAndQuery, byte[] body) {
        return request("/api/triggers/" + nameAndQuery)
                .header("Authorization", "Bearer " + RecordingSite.TOKEN)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    }

    static HttpRequest.Builder trigger(String nameAndQuery, String body) {
        return trigger(nameAndQuery, body.getBytes(UTF_8));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Starts a request that a well-behaved client would not finish as it is. */
    static Socket begin(String target, String headers, String body) throws IOException {
        Socket socket = new Socket(HOST, SERVER.port());
        socket.setSoTimeout(10_000);
        String head = "POST " + target + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers + "\r\n";
        socket.getOutputStream().write((head + body).getBytes(ISO_8859_1));
        return socket;
    }

    static String answer(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    static void assertRefused(HttpResponse<String> response, int status, String words) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type")).contains("application/json");
        assertThat(response.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
        Json error = Json.parse(response.body()).object("error");
        assertThat(error.text("code")).matches("[A-Z_]+");
        assertThat(error.text("message")).contains(words).contains("; ");
        assertThat(SITE.posted).isEmpty();
    }

    static RecordingSite.Posted accepted(HttpRequest.Builder request) {
        HttpResponse<String> response = send(request);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(202);
        assertThat(SITE.posted).hasSize(1);
        return SITE.posted.remove(0);
    }
}
