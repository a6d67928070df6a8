package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.vb.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An object of the DTS model: the package, a connection, a step, a task, a column, or a collection of such. */
final class Part {
    /** A value that hand-written code works out as it runs. */
    enum Unknown {
        VALUE
    }

    /** What its collection's {@code New} was given: a class, a provider or a name. */
    final String kind;

    final List<Part> items = new ArrayList<>();
    private final Map<String, Object> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Part(String kind) {
        this.kind = kind;
    }

    void set(String property, Object value) {
        properties.put(property, value);
    }

    Optional<Object> get(String property) {
        return Optional.ofNullable(properties.get(property));
    }

    Part part(String property) {
        return properties.computeIfAbsent(property, absent -> new Part("")) instanceof Part part ? part : new Part("");
    }

    List<Part> all(String collection) {
        return part(collection).items;
    }

    boolean isKnown(String property) {
        return properties.get(property) != Unknown.VALUE;
    }

    /** Empty if it was never set. */
    String text(String property) {
        if (!isKnown(property)) {
            throw new Untranslatable("hand-written code works out its " + property + "; put the value in the export");
        }
        Object value = properties.getOrDefault(property, "");
        return value instanceof Part ? "" : value.toString();
    }

    String text(String property, String usual) {
        return text(property).isEmpty() ? usual : text(property);
    }

    String name() {
        return isKnown("Name") ? text("Name", kind) : kind;
    }

    int number(String property) {
        String text = text(property, "0");
        if (!text.matches("-?\\d{1,9}")) {
            throw new Untranslatable("its " + property + " is not a whole number; mend the export");
        }
        return Integer.parseInt(text);
    }

    boolean flag(String property) {
        return !text(property, "0").matches("(?i)false|0");
    }

    /** Its properties and parts as text, for whoever converts it by hand. */
    String describe() {
        StringBuilder out = new StringBuilder(kind.isEmpty() ? "" : kind + "\n");
        properties.forEach((name, value) -> {
            String text = value instanceof Part part ? part.describe() : value.toString();
            if (value == Unknown.VALUE) {
                out.append(name + ": (worked out by code)\n");
            } else if (!text.isBlank() && !name.matches("(?i).*(password|pwd).*")) {
                out.append(name + (text.contains("\n") ? ":\n" + text.indent(2) : ": " + text + "\n"));
            }
        });
        items.forEach(item -> out.append(item.describe()));
        return out.toString().replaceAll("(?i)((?:password|pwd)\\s*=\\s*\"?)[^;\"\n]*", "$1...");
    }
}
