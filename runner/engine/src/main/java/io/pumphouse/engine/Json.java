package io.pumphouse.engine;

import static java.util.Objects.requireNonNull;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * A JSON object, to build or to read. It uses Jackson's streaming layer alone, since data binding takes longer to start
 * than a small load takes to run. A number or boolean that is read keeps its text, so no digit is lost.
 */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    public static Json of(Map<String, ? extends @Nullable Object> fields) {
        Json json = new Json();
        json.fields.putAll(fields);
        return json;
    }

    /** Throws {@link IllegalArgumentException}, in words for a user, unless the text is one JSON object. */
    public static Json parse(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("it does not start with {");
            }
            Json object = readObject(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("there is more after its closing }");
            }
            return object;
        } catch (JacksonException e) {
            String place = e.getLocation() == null
                    ? ""
                    : " at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            throw new IllegalArgumentException(e.getOriginalMessage() + place, e);
        }
    }

    /** A value is null, a boolean, a whole number, a {@code Json}, a list of these, or else written as its text. */
    public Json put(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    public Set<String> names() {
        return fields.keySet();
    }

    public boolean isScalar(String name) {
        return !(fields.get(name) instanceof Json || fields.get(name) instanceof List);
    }

    public @Nullable String textOrNull(String name) {
        return Objects.toString(fields.get(name), null);
    }

    public String text(String name) {
        return requireNonNull(textOrNull(name), name);
    }

    /** Every field that is not null, as text. */
    public Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        fields.forEach((name, value) -> {
            if (value != null) {
                texts.put(name, value.toString());
            }
        });
        return texts;
    }

    public long number(String name) {
        return Long.parseLong(text(name));
    }

    public boolean isTrue(String name) {
        return Boolean.parseBoolean(textOrNull(name));
    }

    public Optional<Json> findObject(String name) {
        return Optional.ofNullable((Json) fields.get(name));
    }

    public Json object(String name) {
        return findObject(name).orElseThrow();
    }

    public <T> List<T> list(String name, Class<T> elementType) {
        return fields.get(name) instanceof List<?> list
                ? list.stream().map(elementType::cast).toList()
                : List.of();
    }

    @Override
    public String toString() {
        return write(this);
    }

    /** Any value that {@link #put} takes, as JSON. */
    public static String write(@Nullable Object value) {
        return write(value, ObjectWriteContext.empty());
    }

    /** As the text of a file that people read. */
    public String indented() {
        return write(this, new ObjectWriteContext.Base() {
                    @Override
                    public PrettyPrinter getPrettyPrinter() {
                        return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                                        .withObjectNameValueSpacing(Separators.Spacing.AFTER))
                                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
                    }
                })
                + "\n";
    }

    private static String write(@Nullable Object value, ObjectWriteContext context) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(context, text)) {
            write(generator, value);
        }
        return text.toString();
    }

    private static Json readObject(JsonParser parser) {
        Json object = new Json();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            object.put(name, read(parser));
        }
        return object;
    }

    private static @Nullable Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(parser));
                }
                yield elements;
            }
            case VALUE_NULL -> null;
            default -> parser.getString();
        };
    }

    private static void write(JsonGenerator generator, @Nullable Object value) {
        if (value == null) {
            generator.writeNull();
        } else if (value instanceof Json object) {
            generator.writeStartObject();
            for (Map.Entry<String, @Nullable Object> field : object.fields.entrySet()) {
                generator.writeName(field.getKey());
                write(generator, field.getValue());
            }
            generator.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            generator.writeStartArray();
            for (Object element : elements) {
                write(generator, element);
            }
            generator.writeEndArray();
        } else if (value instanceof Boolean flag) {
            generator.writeBoolean(flag);
        } else if (value instanceof Long || value instanceof Integer) {
            generator.writeNumber(((Number) value).longValue());
        } else {
            generator.writeString(value.toString());
        }
    }
}
