package io.pumphouse.engine.yaml;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A YAML value that remembers its place in its file. Scalars stay text until a setting asks for a type. */
public sealed interface Yaml {
    Location.InText location();

    /** Whether it was left empty, or spelt {@code null} or {@code ~}. */
    default boolean isNull() {
        return false;
    }

    record Scalar(String text, boolean quoted, Location.InText location) implements Yaml {
        @Override
        public boolean isNull() {
            return !quoted && (text.isEmpty() || text.equals("null") || text.equals("~"));
        }

        /** Where the text itself starts, past any opening quote. */
        public Location.InText textLocation() {
            return quoted ? new Location.InText(location.file(), location.line(), location.column() + 1) : location;
        }
    }

    record Sequence(List<Yaml> items, Location.InText location) implements Yaml {}

    record Entry(Scalar key, Yaml value) {}

    record Mapping(Map<String, Entry> entries, Location.InText location) implements Yaml {
        public Optional<Yaml> get(String key) {
            return Optional.ofNullable(entries.get(key)).map(Entry::value);
        }

        /** The entries whose keys pass the test. */
        public Mapping filter(Predicate<String> keys) {
            Map<String, Entry> kept = new LinkedHashMap<>(entries);
            kept.keySet().removeIf(keys.negate());
            return new Mapping(kept, location);
        }

        /** This with {@code top} laid over it: mappings merge, and anything else is replaced. */
        public Mapping overlay(Mapping top) {
            Map<String, Entry> merged = new LinkedHashMap<>(entries);
            top.entries.forEach((key, entry) -> merged.merge(
                    key,
                    entry,
                    (below, above) -> below.value() instanceof Mapping lower && above.value() instanceof Mapping upper
                            ? new Entry(above.key(), lower.overlay(upper))
                            : above));
            return new Mapping(merged, location);
        }
    }

    /** Whether a key or a value, at any depth, has this word in it, in any letter case. */
    default boolean mentions(String word) {
        return texts().anyMatch(Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(word) + "(?!\\w)")
                .asPredicate());
    }

    /** Every key and value, at any depth. */
    default Stream<String> texts() {
        if (this instanceof Scalar scalar) {
            return Stream.of(scalar.text());
        }
        return this instanceof Sequence sequence
                ? sequence.items().stream().flatMap(Yaml::texts)
                : asMapping().entries().values().stream()
                        .flatMap(entry ->
                                Stream.concat(entry.key().texts(), entry.value().texts()));
    }

    /** This as a mapping; an empty value is an empty one. */
    default Mapping asMapping() {
        if (this instanceof Mapping mapping) {
            return mapping;
        }
        if (isNull()) {
            return new Mapping(Map.of(), location());
        }
        throw new PumphouseException(
                ErrorCode.BAD_SETTING,
                location(),
                "expected keys with values here; write 'key: value', with a space after the colon");
    }
}
