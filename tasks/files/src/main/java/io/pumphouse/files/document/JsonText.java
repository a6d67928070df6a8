package io.pumphouse.files.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.CellVector.CellKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells JSON. */
final class JsonText {
    /** For each ASCII character, what replaces it in a string, or null. */
    static final byte[] @Nullable [] ESCAPES = new byte[128][];

    static {
        for (int control = 0; control < ' '; control++) {
            ESCAPES[control] = String.format("\\u%04x", control).getBytes(UTF_8);
        }
        for (String pair : List.of("\"\"", "\\\\", "\nn", "\rr", "\tt")) {
            ESCAPES[pair.charAt(0)] = new byte[] {'\\', (byte) pair.charAt(1)};
        }
    }

    private JsonText() {}

    static StringBuilder quote(String text, StringBuilder json) {
        json.append('"');
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            byte[] escape = character < ESCAPES.length ? ESCAPES[character] : null;
            if (escape == null) {
                json.append(character);
            } else {
                json.append(new String(escape, UTF_8));
            }
        }
        return json.append('"');
    }

    static StringBuilder list(List<Node> items, boolean xml, StringBuilder json) {
        json.append('[');
        for (int i = 0; i < items.size(); i++) {
            node(items.get(i), xml, json.append(i == 0 ? "" : ","));
        }
        return json.append(']');
    }

    private static void node(Node node, boolean xml, StringBuilder json) {
        if (node.firstChild == null) {
            value(node, json);
            return;
        }
        Map<Shape, List<Node>> members = new LinkedHashMap<>();
        for (Node child = node.firstChild; child != null; child = child.next) {
            members.computeIfAbsent(child.shape, shape -> new ArrayList<>()).add(child);
        }
        String separator = "{";
        for (Map.Entry<Shape, List<Node>> member : members.entrySet()) {
            quote(member.getKey().label(xml), json.append(separator)).append(':');
            if (member.getKey().isList) {
                list(member.getValue(), xml, json);
            } else {
                node(member.getValue().get(0), xml, json);
            }
            separator = ",";
        }
        if (node.value != null && !node.value.isEmpty()) {
            value(node, json.append(",\"#text\":"));
        }
        json.append('}');
    }

    private static void value(Node node, StringBuilder json) {
        if (node.value != null && node.kind == CellKind.TEXT) {
            quote(node.value, json);
        } else {
            json.append(node.value);
        }
    }
}
