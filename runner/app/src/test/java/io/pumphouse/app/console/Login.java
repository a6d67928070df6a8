package io.pumphouse.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A user of the console, and calls to the API with that user's token. */
public record Login(ServedConsole console, String name, String password, String token) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(HttpResponse<byte[]> response) {
        public int status() {
            return response.statusCode();
        }

        public String text() {
            return new String(response.body(), UTF_8);
        }

        /** The body, which must be that of a success. */
        public JsonNode json() {
            assertThat(status()).as(text()).isBetween(200, 299);
            return JsonMapper.shared().readTree(response.body());
        }

        public void assertRefused(int status, String words) {
            assertThat(status()).as("%s: %s", response.request(), text()).isEqualTo(status);
            assertThat(JsonMapper.shared()
                            .readTree(response.body())
                            .at("/error/message")
                            .asString())
                    .contains(words);
        }
    }

    public Answer get(String path) {
        return call("GET", path, "");
    }

    public Answer post(String path, Object body) {
        return call("POST", path, body);
    }

    /** A string or bytes are sent as they are, and anything else as JSON. */
    public Answer call(String method, String path, Object body) {
        return send(request(console.url(path), method, body).header("Authorization", "Bearer " + token));
    }

    /** Logs in, and returns the Set-Cookie header. */
    String sessionCookie() {
        return send(logIn()).response().headers().firstValue("Set-Cookie").orElseThrow();
    }

    HttpRequest.Builder logIn() {
        return request(console.url("/login"), "POST", Map.of("name", name, "password", password))
                .header("X-Pumphouse", "test");
    }

    static HttpRequest.Builder request(String url, String method, Object body) {
        byte[] bytes = body instanceof byte[] given
                ? given
                : body instanceof String text
                        ? text.getBytes(UTF_8)
                        : JsonMapper.shared().writeValueAsBytes(body);
        return HttpRequest.newBuilder(URI.create(url)).method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
    }

    static Answer send(HttpRequest.Builder request) {
        return new Answer(CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join());
    }
}
