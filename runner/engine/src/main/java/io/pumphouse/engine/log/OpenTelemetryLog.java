package io.pumphouse.engine.log;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sends log records by OTLP over HTTP, as JSON. */
public final class OpenTelemetryLog implements LogProvider<OpenTelemetryLog.Settings> {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @Doc("Sends each event to an OpenTelemetry collector as a log record, by OTLP over HTTP.")
    @Example("""
            logs:
              - openTelemetry:
                  url: http://localhost:4318/v1/logs
                  headers: { Authorization: "Bearer ${env:COLLECTOR_TOKEN:-none}" }
            """)
    public record Settings(
            @Doc("The collector's address for logs.") @Shorthand
            String url,

            @Doc("Headers for each request, such as a token.")
            Map<String, String> headers,

            @Doc("The resource's 'service.name'.") @Default("pumphouse")
            String service) {}

    @Override
    public String name() {
        return "openTelemetry";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Log prepare(Settings settings, Surroundings surroundings) {
        HttpRequest.Builder request = request(settings);
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIMEOUT)
                .build();
        return entries -> {
            HttpRequest post = request.POST(HttpRequest.BodyPublishers.ofString(body(entries, settings.service())))
                    .build();
            int status =
                    client.send(post, HttpResponse.BodyHandlers.discarding()).statusCode();
            if (status / 100 != 2) {
                throw new IOException("the collector answered " + status + "; check 'url' and 'headers'");
            }
        };
    }

    private static HttpRequest.Builder request(Settings settings) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(settings.url()))
                    .timeout(TIMEOUT)
                    .header("Content-Type", "application/json");
            settings.headers().forEach(request::header);
            return request;
        } catch (IllegalArgumentException e) {
            // Its own message would show the value, which may be a secret.
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    "'url' or a header cannot be sent; give an http or https URL, and headers of one line");
        }
    }

    private static String body(List<LogEntry> entries, String service) {
        Json scope = new Json()
                .put("scope", new Json().put("name", "io.pumphouse"))
                .put(
                        "logRecords",
                        entries.stream().map(OpenTelemetryLog::record).toList());
        Json resource = new Json()
                .put("resource", new Json().put("attributes", List.of(attribute("service.name", service))))
                .put("scopeLogs", List.of(scope));
        return new Json().put("resourceLogs", List.of(resource)).toString();
    }

    private static Json record(LogEntry entry) {
        List<Json> attributes = new ArrayList<>();
        entry.details().forEach((name, value) -> attributes.add(attribute("pumphouse." + name, value)));
        return new Json()
                .put("timeUnixNano", Long.toString(ChronoUnit.NANOS.between(Instant.EPOCH, entry.time())))
                .put(
                        "severityNumber",
                        switch (entry.level()) {
                            case INFO -> 9;
                            case WARN -> 13;
                            case ERROR -> 17;
                        })
                .put("severityText", entry.level().name())
                .put("eventName", "pumphouse." + entry.event())
                .put("body", new Json().put("stringValue", entry.message().isEmpty() ? entry.event() : entry.message()))
                .put("attributes", attributes);
    }

    private static Json attribute(String key, Object value) {
        return new Json()
                .put("key", key)
                .put("value", new Json().put(value instanceof Long ? "intValue" : "stringValue", value.toString()));
    }
}
