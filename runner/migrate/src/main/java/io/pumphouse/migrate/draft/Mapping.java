package io.pumphouse.migrate.draft;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A YAML mapping that is being written. Its values are text, numbers, Booleans, lists and further mappings. */
public final class Mapping {
    private final Map<String, Object> entries = new LinkedHashMap<>();
    private final List<String> comments = new ArrayList<>();

    public static Mapping of(String key, @Nullable Object value) {
        return new Mapping().put(key, value);
    }

    /** Text for a setting that would otherwise expand any {@code ${...}} in it. */
    public static String literal(String text) {
        return text.replace("${", "$${");
    }

    /** Null, and an empty list or mapping, are left out. */
    public Mapping put(String key, @Nullable Object value) {
        boolean empty = (value instanceof Collection<?> list && list.isEmpty())
                || (value instanceof Mapping mapping && mapping.isEmpty());
        return value == null || empty ? this : putEvenIfEmpty(key, value);
    }

    public Mapping putEvenIfEmpty(String key, Object value) {
        entries.put(key, value);
        return this;
    }

    /** Leaves out a value that is the setting's default. */
    public Mapping putUnless(String key, @Nullable Object value, Object usual) {
        return usual.equals(value) ? this : put(key, value);
    }

    public Mapping putAll(Mapping other) {
        entries.putAll(other.entries);
        comments.addAll(other.comments);
        return this;
    }

    /** Adds lines to the comment above this mapping. */
    public Mapping comment(String text) {
        text.lines().map(String::stripTrailing).filter(line -> !line.isEmpty()).forEach(comments::add);
        return this;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public Map<String, Object> entries() {
        return Collections.unmodifiableMap(entries);
    }

    List<String> comments() {
        return comments;
    }

    public String toYaml() {
        return YamlWriter.write(this);
    }
}
