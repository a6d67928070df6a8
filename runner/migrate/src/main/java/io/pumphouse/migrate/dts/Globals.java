package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.draft.Draft;
import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.draft.Naming;
import io.pumphouse.migrate.vb.Host.Slot;
import io.pumphouse.migrate.vb.Subtype;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The global variables: parameters if the package only reads them, and else variables. */
final class Globals {
    private static final Pattern LISTED = Pattern.compile("[^\";]*[^\";\\s][^\";]*");

    private static final class Global {
        final String name;
        /** Null until something shows it. */
        @Nullable
        String type;

        @Nullable
        Object value;

        boolean assigned;

        Global(String name) {
            this.name = name;
        }
    }

    private final Map<String, Global> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Naming naming;
    private final Draft draft;

    Globals(List<Part> declared, Naming naming, Draft draft) {
        this.naming = naming;
        this.draft = draft;
        for (Part part : declared) {
            Global global = find(part.name());
            Object value = part.get("Value").orElse(Part.Unknown.VALUE);
            if (value instanceof BigDecimal number) {
                global.type = number.scale() == 0 ? "long" : "double";
                global.value = number;
            } else if (value instanceof Boolean) {
                global.type = "boolean";
                global.value = value;
            } else if (value instanceof String) {
                global.type = "string";
                global.value = value;
            }
        }
    }

    /** The names in a property such as {@code "from";"to"}. */
    static List<String> listed(String names) {
        return LISTED.matcher(names)
                .results()
                .map(found -> found.group().strip())
                .toList();
    }

    private Global find(String name) {
        return all.computeIfAbsent(name, absent -> new Global(naming.unique(Naming.identifier(name))));
    }

    Slot read(String name) {
        Global global = find(name);
        return new Slot(
                global.name, global.value == null || global.type == null ? Subtype.ANY : Subtype.of(global.type));
    }

    Slot assign(String name, Subtype given) {
        Global global = find(name);
        global.assigned = true;
        if (global.type == null) {
            global.type = switch (given) {
                case INTEGER, NUMBER -> "double";
                case BOOLEAN -> "boolean";
                case DATE -> "timestamp";
                case TEXT, ANY -> "string";
            };
            if (given == Subtype.ANY) {
                draft.differs(name, "The export gives this global variable no type, so it is a string.");
            }
        } else if (global.type.equals("long") && given == Subtype.NUMBER) {
            // A variant that starts as 0 may go on to hold a fraction.
            global.type = "double";
        }
        // A fraction must fail here, where a column would round it.
        return new Slot(global.name, global.type.equals("long") ? Subtype.NUMBER : Subtype.of(global.type));
    }

    String assignRows(String name) {
        Global global = find(name);
        global.assigned = true;
        global.type = "rowset";
        global.value = null;
        return global.name;
    }

    void write() {
        Mapping parameters = new Mapping();
        Mapping variables = new Mapping();
        for (Global global : all.values()) {
            Mapping settings = Mapping.of("type", global.type == null ? "string" : global.type);
            if (global.assigned) {
                Object value = global.value instanceof String text ? Mapping.literal(text) : global.value;
                variables.put(global.name, settings.put("value", value));
            } else {
                parameters.put(global.name, settings.put("default", global.value));
                if (global.value == null) {
                    draft.differs(global.name, "Nothing in the export gives this a value, so each run must.");
                }
            }
        }
        draft.body().put("parameters", parameters).put("variables", variables);
    }
}
