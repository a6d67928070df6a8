package io.pumphouse.console.api;

import static io.pumphouse.console.api.Schemas.typed;

import io.pumphouse.engine.Json;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The OpenAPI description of the declared endpoints and the HTTP trigger. */
public final class OpenApi {
    private static final Pattern PATH_PARAMETER = Pattern.compile("[{<](\\w+)[}>]");
    private static final String JSON = "application/json";
    private static final String BYTES = "application/octet-stream";

    record Problem(String code, String message) {}

    record Refusal(Problem error) {}

    private final Schemas schemas = new Schemas();

    private OpenApi() {}

    public static Json describe(List<Endpoint<?>> endpoints) {
        OpenApi api = new OpenApi();
        Map<String, Json> paths = new TreeMap<>();
        paths.put("/api/triggers/{name}", new Json().put("post", api.trigger()));
        for (Endpoint<?> endpoint : endpoints) {
            paths.computeIfAbsent(PATH_PARAMETER.matcher(endpoint.head().path()).replaceAll("{$1}"), path -> new Json())
                    .put(endpoint.head().method().name().toLowerCase(Locale.ROOT), api.operation(endpoint));
        }
        Json bearer = typed("http").put("scheme", "bearer");
        return new Json()
                .put("openapi", "3.1.0")
                .put("info", new Json().put("title", "Pumphouse").put("version", "1"))
                .put("security", needs("userToken"))
                .put("paths", Json.of(paths))
                .put(
                        "components",
                        new Json()
                                .put(
                                        "securitySchemes",
                                        new Json().put("userToken", bearer).put("triggerToken", bearer))
                                .put("schemas", api.schemas.components()));
    }

    private Json operation(Endpoint<?> endpoint) {
        Endpoint.Head head = endpoint.head();
        Endpoint.Input<?> input = endpoint.input();
        List<Json> parameters = new ArrayList<>();
        PATH_PARAMETER
                .matcher(head.path())
                .results()
                .forEach(found -> parameters.add(parameter(found.group(1), "path", true, typed("string"))));
        Json operation = new Json()
                .put("summary", head.summary())
                .put("tags", List.of(head.path().split("/", -1)[2]))
                .put("x-roles", head.roles().stream().map(Object::toString).toList())
                .put("x-packages", endpoint.reach().name().toLowerCase(Locale.ROOT))
                .put("x-audited", head.audited());
        if (input.source() == Endpoint.Source.JSON_BODY) {
            operation.put("requestBody", content(JSON, schemas.of(input.type())));
        } else {
            for (RecordComponent part : input.type().getRecordComponents()) {
                parameters.add(parameter(part.getName(), "query", Schemas.isRequired(part), schemas.of(part)));
            }
        }
        if (input.source() == Endpoint.Source.QUERY_AND_FILE) {
            operation.put("requestBody", content(BYTES, new Json()));
        }
        return operation.put("parameters", parameters).put("responses", responses(endpoint.answerType()));
    }

    private Json responses(Class<?> type) {
        Json responses = new Json();
        if (type == Endpoint.Nothing.class) {
            responses.put("204", new Json().put("description", "Done."));
        } else {
            Json answer = type == Download.class ? content(BYTES, new Json()) : content(JSON, schemas.of(type));
            responses.put("200", answer.put("description", "The answer."));
        }
        return responses.put("default", content(JSON, schemas.of(Refusal.class)).put("description", "A refusal."));
    }

    private Json trigger() {
        Json bodies = new Json()
                .put(JSON, new Json().put("schema", typed("object")))
                .put("multipart/form-data", new Json().put("schema", typed("object")))
                .put(BYTES, new Json());
        return new Json()
                .put("summary", "Start a package through its http trigger")
                .put("tags", List.of("triggers"))
                .put("security", needs("triggerToken"))
                .put("x-roles", List.of())
                .put(
                        "parameters",
                        List.of(
                                parameter("name", "path", true, typed("string")),
                                parameter("wait", "query", false, typed("string")),
                                parameter("fileName", "query", false, typed("string")),
                                parameter("Idempotency-Key", "header", false, typed("string"))))
                .put("requestBody", new Json().put("content", bodies))
                .put(
                        "responses",
                        responses(Json.class)
                                .put("202", new Json().put("description", "The broker has stored the message."))
                                .put("422", new Json().put("description", "The summary of a run that failed.")));
    }

    private static List<Json> needs(String scheme) {
        return List.of(new Json().put(scheme, List.of()));
    }

    private static Json parameter(String name, String place, boolean required, Json schema) {
        return new Json()
                .put("name", name)
                .put("in", place)
                .put("required", required)
                .put("schema", schema);
    }

    private static Json content(String type, Json schema) {
        return new Json().put("content", new Json().put(type, new Json().put("schema", schema)));
    }
}
