package io.pumphouse.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pumphouse.api.PumphouseException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest extends ServedSite {
    @ParameterizedTest
    @CsvSource({"true, false, 200, ready, up", "false, false, 503, unavailable, down", "true, true, 503, draining, up"})
    void isReadyOnlyWhenEveryCheckPassesAndItIsNotDraining(
            boolean broker, boolean draining, int code, String status, String shown) {
        SITE.health = new Site.Health(Map.of("broker", broker, "catalog", true), draining);

        HttpResponse<String> response = send(request("/health"));

        assertThat(response.statusCode()).isEqualTo(code);
        assertThat(response.body())
                .isEqualTo("{\"status\":\"%s\",\"checks\":{\"broker\":\"%s\",\"catalog\":\"up\"}}", status, shown);
        assertThat(send(request("/health/live")).statusCode()).isEqualTo(200);
    }

    @Test
    void servesMetricsWithNoBanner() {
        HttpResponse<String> response = send(request("/metrics"));

        assertThat(response.body()).isEqualTo("pumphouse_runs_total 3\n");
        assertThat(response.headers().firstValue("Content-Type").orElseThrow())
                .startsWith("text/plain")
                .contains("version=0.0.4");
        assertThat(response.headers().firstValue("Server")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Bearer", "Bearer open", "Bearer open-sesame!", "Basic open-sesame", "open-sesame"})
    void answersAlikeForEveryNameWithoutTheToken(String authorization) {
        for (String path : List.of("/api/triggers/orders", "/api/triggers/absent", "/api/other")) {
            HttpResponse<String> response = send(
                    request(path).header("Authorization", authorization).POST(HttpRequest.BodyPublishers.noBody()));

            assertRefused(response, 401, "the token is missing or wrong");
            assertThat(response.headers().firstValue("WWW-Authenticate")).contains("Bearer");
        }
    }

    @Test
    void admitsNobodyWhenTheTokenIsBlank() {
        SITE.token = "";

        assertRefused(send(trigger("orders", "").setHeader("Authorization", "Bearer ")), 401, "token");
    }

    @Test
    void refusesAStrangerBeforeAskingForTheBody() throws IOException {
        assertThat(answer(begin(
                        "/api/triggers/sales?fileName=a.csv", "Content-Length: 99\r\nExpect: 100-continue\r\n", "")))
                .startsWith("HTTP/1.1 401");
    }

    @Test
    void answersInJsonWhatNoRouteTakes() throws IOException {
        assertRefused(send(request("/absent")), 404, "Not Found");
        assertRefused(send(trigger("orders", "").GET()), 405, "Method Not Allowed");
        assertRefused(send(request("/health").header("Padding", "x".repeat(10_000))), 431, "Too Large");
        assertThat(answer(begin("/%zz", "", "")))
                .startsWith("HTTP/1.1 400")
                .contains("{\"error\":")
                .doesNotContainIgnoringCase("jetty");
    }

    @Test
    void namesTheSettingWhenThePortIsInUse() {
        assertThatThrownBy(() -> WebServer.start(new Listener(HOST, SERVER.port()), SITE, CONSOLE))
                .isInstanceOf(PumphouseException.class)
                .hasMessageContaining(HOST + ":" + SERVER.port())
                .hasMessageContaining("'http.port'");
    }

    @Test
    void answersTheRequestUnderWayWhenItCloses() throws Exception {
        WebServer closing = WebServer.start(new Listener(HOST, 0), SITE, CONSOLE);
        int port = closing.port();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        SITE.beforePost = () -> {
            closed.completeAsync(() -> {
                closing.close();
                return null;
            });
            await().until(() -> !isListening(port));
        };
        URI uri = URI.create("http://" + HOST + ":" + port + "/api/triggers/orders?day=2027-01-04");

        accepted(trigger("orders", "").uri(uri));
        closed.get();
    }

    private static boolean isListening(int port) {
        try (Socket socket = new Socket(HOST, port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    @Test
    void staysHealthyWhenEveryPlaceIsTaken() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        AtomicInteger waiting = new AtomicInteger();
        SITE.beforePost = () -> {
            waiting.incrementAndGet();
            release.join();
        };
        HttpRequest.Builder order = trigger("orders?day=2027-01-04", "");
        List<CompletableFuture<HttpResponse<Void>>> calls = Stream.generate(
                        () -> CLIENT.sendAsync(order.build(), HttpResponse.BodyHandlers.discarding()))
                .limit(TriggerRoute.MOST_AT_ONCE)
                .toList();
        try {
            await().until(() -> waiting.get() == TriggerRoute.MOST_AT_ONCE);

            assertRefused(send(order), 503, "already under way");
            assertThat(send(request("/health")).statusCode()).isEqualTo(200);
        } finally {
            release.complete(null);
        }
        assertThat(calls).allMatch(call -> call.join().statusCode() == 202);
    }
}
