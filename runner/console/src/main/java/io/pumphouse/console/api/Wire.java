package io.pumphouse.console.api;

import static java.util.stream.Collectors.joining;

import io.javalin.http.Context;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Default;
import io.pumphouse.console.HttpProblem;
import io.pumphouse.console.RequestReader;
import io.pumphouse.engine.Json;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/**
 * Records as JSON. Enums are in lower case, and times in ISO 8601. A request may leave out a component that is
 * {@code @Nullable}, has a {@code @Default}, or is a boolean, list or map.
 */
public final class Wire {
    private static final int LARGEST_BODY = 8 << 20;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE, EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .enable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .addModule(new SimpleModule().addSerializer(Json.class, new ValueSerializer<Json>() {
                @Override
                public void serialize(Json json, JsonGenerator out, SerializationContext context) {
                    out.writeRawValue(json.toString());
                }
            }))
            .build();

    private Wire() {}

    public static byte[] write(Object answer) {
        return MAPPER.writeValueAsBytes(answer);
    }

    static <Q> Q readQuery(Context context, Class<Q> type) {
        return bind(MAPPER.valueToTree(RequestReader.query(context)), type);
    }

    static <Q> Q readBody(Context context, Class<Q> type) throws IOException {
        return readBody(context, type, LARGEST_BODY);
    }

    public static <Q> Q readBody(Context context, Class<Q> type, int mostBytes) throws IOException {
        byte[] body = context.req().getInputStream().readNBytes(mostBytes + 1);
        if (body.length > mostBytes) {
            throw HttpProblem.tooLarge("the body is over " + (mostBytes >> 10) + " KiB; send less");
        }
        JsonNode tree;
        try {
            tree = body.length == 0 ? MAPPER.createObjectNode() : MAPPER.readTree(body);
        } catch (JacksonException malformed) {
            // The parser's message quotes the body, which may hold a password.
            throw notAnObject();
        }
        if (!tree.isObject()) {
            throw notAnObject();
        }
        return bind(tree, type);
    }

    private static HttpProblem notAnObject() {
        return HttpProblem.badMessage("the body is not a JSON object; /api/openapi.json describes what to send");
    }

    private static <Q> Q bind(JsonNode tree, Class<Q> type) {
        complete(tree, MAPPER.constructType(type));
        try {
            return MAPPER.treeToValue(tree, type);
        } catch (UnrecognizedPropertyException unknown) {
            throw HttpProblem.badMessage(RowErrors.quote(unknown.getPropertyName()) + " is not known here; use only "
                    + unknown.getKnownPropertyIds());
        } catch (DatabindException unfit) {
            if (unfit.getCause() instanceof PumphouseException || unfit.getCause() instanceof HttpProblem) {
                throw (RuntimeException) unfit.getCause();
            }
            String place = unfit.getPath().stream()
                    .map(step ->
                            step.getPropertyName() == null ? String.valueOf(step.getIndex()) : step.getPropertyName())
                    .collect(joining("."));
            throw HttpProblem.badMessage(RowErrors.quote(place)
                    + " has a value of the wrong kind; /api/openapi.json describes what to send");
        }
    }

    /** Fills in what may be left out, and refuses what may not, so that no handler meets an undeclared null. */
    private static void complete(JsonNode node, JavaType type) {
        if (type.isContainerType() && !type.getContentType().isJavaLangObject()) {
            for (JsonNode element : node) {
                if (element.isNull()) {
                    throw HttpProblem.badMessage("a list or object holds a null; leave it out");
                }
                complete(element, type.getContentType());
            }
        } else if (type.isRecordType() && node instanceof ObjectNode object) {
            for (RecordComponent component : type.getRawClass().getRecordComponents()) {
                String name = component.getName();
                if (!object.hasNonNull(name) && !isNullable(component)) {
                    Object fallback = fallback(component);
                    if (fallback == null) {
                        throw HttpProblem.badMessage("'" + name + "' is missing; add it");
                    }
                    object.set(name, MAPPER.valueToTree(fallback));
                }
                complete(object.path(name), MAPPER.constructType(component.getGenericType()));
            }
        }
    }

    static boolean isNullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    static @Nullable Object fallback(RecordComponent component) {
        Default declared = component.getAnnotation(Default.class);
        Class<?> type = component.getType();
        if (declared != null) {
            return declared.value();
        }
        if (type == boolean.class) {
            return false;
        }
        if (Collection.class.isAssignableFrom(type)) {
            return List.of();
        }
        return type == Map.class ? Map.of() : null;
    }
}
