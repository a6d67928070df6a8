package io.pumphouse.console.api;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.engine.Json;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.type.TypeFactory;

/** The JSON Schemas of records, as {@link Wire} reads and writes them. */
final class Schemas {
    private static final TypeFactory TYPES = TypeFactory.createDefaultInstance();
    private static final Set<Class<?>> WHOLE = Set.of(int.class, long.class, Integer.class, Long.class);

    private final Map<Class<?>, String> names = new HashMap<>();
    private final Json components = new Json();

    /** The records that have been referred to so far. */
    Json components() {
        return components;
    }

    Json of(Class<?> type) {
        return of(TYPES.constructType(type));
    }

    Json of(RecordComponent component) {
        Json schema = of(TYPES.constructType(component.getGenericType()));
        if (Wire.isNullable(component)) {
            schema = new Json().put("anyOf", List.of(schema, typed("null")));
        }
        Doc doc = component.getAnnotation(Doc.class);
        return doc == null ? schema : schema.put("description", doc.value());
    }

    static boolean isRequired(RecordComponent component) {
        return !Wire.isNullable(component) && Wire.fallback(component) == null;
    }

    static Json typed(String type) {
        return new Json().put("type", type);
    }

    private Json of(JavaType type) {
        Class<?> raw = type.getRawClass();
        if (type.isMapLikeType()) {
            return typed("object").put("additionalProperties", of(type.getContentType()));
        }
        if (type.isContainerType()) {
            return typed("array").put("items", of(type.getContentType()));
        }
        if (raw.isRecord()) {
            return new Json().put("$ref", "#/components/schemas/" + define(raw));
        }
        if (raw.isEnum()) {
            List<String> values = Arrays.stream(raw.getEnumConstants())
                    .map(value -> ((Enum<?>) value).name().toLowerCase(Locale.ROOT))
                    .toList();
            return typed("string").put("enum", values);
        }
        return scalar(raw);
    }

    private static Json scalar(Class<?> raw) {
        if (raw == boolean.class || raw == Boolean.class) {
            return typed("boolean");
        }
        if (raw.isPrimitive() || Number.class.isAssignableFrom(raw)) {
            return typed(WHOLE.contains(raw) ? "integer" : "number");
        }
        if (raw == Instant.class) {
            return typed("string").put("format", "date-time");
        }
        return raw == String.class || raw.getPackageName().equals("java.time") ? typed("string") : new Json();
    }

    private String define(Class<?> type) {
        String known = names.get(type);
        if (known != null) {
            return known;
        }
        String name = names.containsValue(type.getSimpleName()) ? type.getCanonicalName() : type.getSimpleName();
        names.put(type, name);
        Json properties = new Json();
        List<RecordComponent> parts = List.of(type.getRecordComponents());
        parts.forEach(part -> properties.put(part.getName(), of(part)));
        List<String> required = parts.stream()
                .filter(Schemas::isRequired)
                .map(RecordComponent::getName)
                .toList();
        components.put(name, typed("object").put("properties", properties).put("required", required));
        return name;
    }
}
