package io.pumphouse.routes.http;

import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.OutsidePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Choices;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.server.Server;
import io.pumphouse.routes.task.FileSetting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

public final class HttpTask implements Task<HttpTask.Settings> {
    public enum Method {
        GET,
        HEAD,
        POST,
        PUT,
        PATCH,
        DELETE
    }

    @Doc(
            "Calls an HTTP server, uploads a file to it or downloads one. Its outputs are 'status' and, unless it downloads, 'body'.")
    @Example("""
            steps:
              - name: rates
                http: { connection: api, path: rates, query: { base: EUR }, download: rates.json }
              - name: tell
                http:
                  connection: api
                  path: events
                  body: '{"event": "rates fetched", "status": ${rates.status}}'
            """)
    public record Settings(
            @Doc("The server, and the login to it.") @Nullable
            Name connection,

            @Doc("With 'connection': what follows its URL.") @Nullable
            TextTemplate path,

            @Doc("In place of 'connection': a whole URL.") @Shorthand @Nullable
            TextTemplate url,

            @Doc("Parameters to add to the URL. One that is null is left out.")
            Map<String, TextTemplate> query,

            @Doc("Left out, it is POST with 'body', PUT with 'upload', and else GET.") @Nullable
            Method method,

            @Doc("Headers to send. One that is null is left out.")
            Map<String, TextTemplate> headers,

            @Doc("Text to send. Values in it are escaped to suit JSON, XML or a form.") @Nullable
            TextTemplate body,

            @Doc("A file to send as the body.") @Nullable FileSetting upload,

            @Doc(
                    "The type of what is sent. Left out, a body that starts like JSON or XML is that, and a file's name tells.")
            @Nullable
            String contentType,

            @Doc("A file that takes the answer. It appears whole, and only with a status from 200 to 299.") @Nullable
            FileSetting download,

            @Doc("The statuses that mean success. Left out, they are 200 to 299.")
            List<Integer> accept,

            @Doc("How long a silent server is waited for. Left out, it is the connection's 'timeout', or 30s.")
            @Nullable
            Duration timeout) {
        public Settings {
            Choices.check(Choices.given(connection, url) == 1, "give 'connection' (and 'path') or 'url', but not both");
            Choices.check(path == null || url == null, "'path' follows a connection's URL; write it into 'url'");
            Choices.check(Choices.given(body, upload) < 2, "give 'body' or 'upload', not both");
            Choices.check(timeout == null || timeout.toMillis() > 0, "'timeout' is zero; give one such as 30s");
            for (String header : headers.keySet()) {
                Choices.check(
                        header.matches("[\\w!#$%&'*+.^`|~-]+"),
                        "'" + header + "' is not a header's name; write Name: value");
                Choices.check(
                        !header.matches("(?i)content-(type|length)|transfer-encoding"),
                        "the header '" + header
                                + "' follows from the body; remove it, and give a type in 'contentType'");
            }
        }
    }

    @Override
    public String name() {
        return "http";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        Server server = settings.connection() == null
                ? null
                : scope.connection(settings.connection(), WebServer.class).server();
        var upload = settings.upload() == null ? null : settings.upload().source(scope);
        var download = settings.download() == null ? null : settings.download().target(scope);
        Urls.check(settings);
        Function<StepContext, Request> request = context ->
                Request.of(settings, server, upload == null ? null : upload.apply(context.variables()), context);
        Function<StepContext, OutsideAct> description = context -> new OutsideAct(
                "http",
                Map.of("request", request.apply(context).toString()),
                download == null ? OutsideAct.Reach.TELLS : OutsideAct.Reach.ANYWHERE);
        return new OutsidePlan(Map.of("status", DataType.INT, "body", DataType.STRING), description, context -> {
            return new Call(settings, server, download == null ? null : download.apply(context.variables()), context)
                    .run(request.apply(context));
        });
    }
}
