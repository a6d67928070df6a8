package io.pumphouse.engine.reference;

import io.pumphouse.api.component.Enumerator;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.control.ForeachSettings;
import io.pumphouse.engine.yaml.Binder;
import io.pumphouse.engine.yaml.Scalars;
import io.pumphouse.engine.yaml.SettingsShape;
import io.pumphouse.engine.yaml.SettingsShape.Setting;
import io.pumphouse.engine.yaml.Yaml;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Settings records as JSON Schemas that take what {@link Binder} takes. {@code x-kind} picks a form's editor. */
final class SettingsSchemas {
    private static final Map<String, String> PART_BY_KEY = Map.of("steps", "step", "triggers", "trigger");

    private final Map<String, Enumerator<?>> enumerators;
    private final Map<Class<?>, String> names = new HashMap<>();
    private final Map<String, Json> definitions = new HashMap<>();

    SettingsSchemas(Map<String, Enumerator<?>> enumerators) {
        this.enumerators = enumerators;
    }

    Map<String, Json> definitions() {
        return definitions;
    }

    Json component(Class<?> settings) {
        Doc doc = settings.getAnnotation(Doc.class);
        return doc == null ? reference(settings) : reference(settings).put("description", doc.value());
    }

    /** Steps, nodes or triggers. */
    static Json listOf(String part) {
        return list(pointer(part)).put("x-kind", part + "s");
    }

    /** Adds the record's keys and the further ones to a schema, and refuses all others. */
    Json object(Json schema, Class<?> record, Map<String, Json> further) {
        Map<String, Json> properties = new LinkedHashMap<>();
        // Where a flattened record repeats a key, the first says what it is.
        settings(record).forEach(setting -> properties.putIfAbsent(setting.key(), setting(setting)));
        properties.putAll(further);
        List<String> required = settings(record)
                .filter(SettingsSchemas::isRequired)
                .map(Setting::key)
                .toList();
        schema.put("properties", Json.of(properties)).put("additionalProperties", false);
        return required.isEmpty() ? schema : schema.put("required", required);
    }

    private Json reference(Class<?> record) {
        String name = names.get(record);
        if (name == null) {
            name = record.getName().substring(record.getName().lastIndexOf('.') + 1);
            name = (names.containsValue(name.replace('$', '.')) ? record.getName() : name).replace('$', '.');
            names.put(record, name);
            definitions.put(name, define(record));
        }
        // Draft 7 ignores whatever stands beside a $ref.
        return new Json().put("allOf", List.of(pointer(name)));
    }

    private Json define(Class<?> record) {
        Optional<Setting> shorthand =
                settings(record).filter(Setting::shorthand).findFirst();
        if (shorthand.isPresent() && settings(record).count() == 1) {
            return setting(shorthand.get()).put("title", shorthand.get().key());
        }
        Map<String, Json> further = new LinkedHashMap<>();
        if (record == ForeachSettings.class) {
            enumerators.forEach((name, list) -> further.put(name, component(list.settingsType())));
        }
        Json schema = object(new Json().put("x-kind", "record"), record, further);
        List<String> whole =
                settings(record).anyMatch(SettingsSchemas::isRequired) ? List.of("object") : List.of("object", "null");
        return shorthand
                .map(bare -> schema.put("x-shorthand", bare.key())
                        .put("if", new Json().put("type", whole))
                        .put("else", value(bare.type(), bare)))
                .orElseGet(() -> schema.put("type", whole));
    }

    private Json setting(Setting setting) {
        Json schema = value(setting.type(), setting).put("description", setting.doc());
        String fallback = setting.defaultText();
        return fallback == null || fallback.equals("{}")
                ? schema
                : schema.put("default", ScalarSchemas.typed(fallback, setting.rawType()));
    }

    private Json value(Type type, Setting setting) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (arguments.length == 2) {
                return map((Class<?>) arguments[0], value(arguments[1], setting));
            }
            String part = arguments[0] == Yaml.class ? PART_BY_KEY.get(setting.key()) : null;
            return part == null ? list(value(arguments[0], setting)).put("x-kind", "list") : listOf(part);
        }
        Class<?> plain = (Class<?>) type;
        return Binder.hasKeys(plain) ? reference(plain) : ScalarSchemas.of(plain, setting);
    }

    /** One item may stand for a list of one. */
    private static Json list(Json item) {
        return new Json()
                .put("items", item)
                .put("if", new Json().put("type", "array"))
                .put("else", item);
    }

    private static Json map(Class<?> key, Json value) {
        Json map = new Json()
                .put("x-kind", "map")
                .put("type", List.of("object", "null"))
                .put("additionalProperties", value);
        return key.isEnum()
                ? map.put(
                        "propertyNames",
                        new Json().put("enum", List.copyOf(Scalars.choices(key).keySet())))
                : map;
    }

    private static Json pointer(String definition) {
        return new Json().put("$ref", "#/definitions/" + definition);
    }

    private static Stream<Setting> settings(Class<?> record) {
        return SettingsShape.of(record).settings().stream()
                .flatMap(setting -> setting.flattened() ? settings(setting.rawType()) : Stream.of(setting));
    }

    private static boolean isRequired(Setting setting) {
        return setting.defaultText() == null
                && !setting.nullable()
                && setting.rawType() != List.class
                && setting.rawType() != Map.class;
    }
}
