package io.pumphouse.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.TriggerType;
import io.pumphouse.engine.Json;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TriggerRouteTest extends ServedSite {
    private static final String ORDERS = "orders?day=2027-01-04";

    @Test
    void isFoundAsATriggerType() {
        assertThat(ServiceLoader.load(TriggerType.class))
                .anyMatch(type -> type.name().equals("http"));
    }

    @Test
    void postsParametersFromTheQueryAndTheBodyUnderTheKey() {
        RecordingSite.Posted posted =
                accepted(trigger(ORDERS, "\uFEFF{\"note\": 1.10}").header("Idempotency-Key", "monday"));

        assertThat(posted.queue()).isEqualTo("pumphouse.http.orders");
        assertThat(posted.message())
                .isEqualTo(new Site.Message(Map.of("day", "2027-01-04", "note", "1.10"), null, "monday"));
    }

    @Test
    void decodesTheQueryAsUtf8() {
        assertThat(accepted(trigger(ORDERS + "&note=caf%C3%A9+%26+%2B", ""))
                        .message()
                        .parameters())
                .containsEntry("note", "café & +");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            orders                             | ``                   | add ?day=VALUE
            orders?day=                        | ``                   | add ?day=VALUE
            orders                             | {"day": null}        | add ?day=VALUE
            orders?dya=2027-01-04              | ``                   | did you mean 'day'?
            orders?day=someday                 | ``                   | parameter 'day'
            orders?day=1&day=2                 | ``                   | given twice
            orders?day=2027-01-04              | {"day": "2027-01-05"} | given twice
            orders?day=2027-01-04&note=caf%E9  | ``                   | percent-encoded UTF-8
            orders                             | day=2027-01-04       | not a JSON object
            orders                             | {"day": [1]}         | give a single value
            orders?day=2027-01-04&wait=soon    | ``                   | use true, false
            orders?day=2027-01-04&wait=2h      | ``                   | up to 1h
            orders?day=2027-01-04&fileName=a.csv | a                  | takes no file
            sales?department=north             | ``                   | send the file
            sales?department=north             | a,b                  | add ?fileName=NAME
            sales?department=north&fileName=.. | a,b                  | cannot name a file
            """)
    void saysHowToMendABadRequest(String target, String body, String words) {
        assertRefused(send(trigger(target, body)), 400, words);
    }

    @Test
    void refusesWhatItCouldOnlyMisread() {
        assertRefused(send(trigger(ORDERS, "{\"note\": \"café\"}".getBytes(ISO_8859_1))), 400, "not UTF-8");
        assertRefused(send(trigger(ORDERS, "{}").header("Content-Encoding", "gzip")), 400, "Content-Encoding");
        assertRefused(send(trigger(ORDERS, "").header("Idempotency-Key", "k".repeat(256))), 400, "1 to 255");
        assertRefused(send(trigger(ORDERS, " ".repeat(Submission.MOST_PARAMETER_BYTES + 1))), 413, "128 KiB");
        assertRefused(send(trigger("absent", "")), 404, "no HTTP trigger 'absent'");
    }

    @ParameterizedTest
    @CsvSource({"succeeded, 200", "duplicate, 200", "failed, 422", "cancelled, 422"})
    void givesTheSummaryToOneWhoWaits(String status, int code) {
        String summary = new Json()
                .put("run", "r1")
                .put("package", "café")
                .put("status", status)
                .toString();
        SITE.summary = Optional.of(summary);

        HttpResponse<String> response = send(trigger(ORDERS + "&wait=true", ""));

        assertThat(response.statusCode()).isEqualTo(code);
        assertThat(response.body()).isEqualTo(summary);
    }

    @Test
    void acceptsWhenTheWaitRunsOut() {
        assertThat(accepted(trigger(ORDERS + "&wait=90s", "")).timeout()).hasSeconds(90);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNAVAILABLE", "LOGIN_REFUSED", "UNKNOWN_QUEUE"})
    void reportsABrokerOutageWithoutItsAddress(ErrorCode code) {
        SITE.beforePost = () -> {
            throw new PumphouseException(code, null, "tcp://inner-broker is down");
        };

        HttpResponse<String> response = send(trigger("sales?department=north&fileName=a.csv", "a"));

        assertRefused(response, 503, "try again later");
        assertThat(response.body()).doesNotContain("inner-broker");
        assertThat(response.headers().firstValue("Retry-After")).isPresent();
    }

    @Test
    void keepsItsOwnFaultsForTheLog() {
        SITE.beforePost = () -> {
            throw new IllegalStateException("secret");
        };

        HttpResponse<String> response = send(trigger(ORDERS, ""));

        assertRefused(response, 500, "see the worker's log");
        assertThat(response.body()).doesNotContain("secret", "Exception");
    }
}
