package io.pumphouse.engine.yaml;

import io.pumphouse.engine.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes the few shapes of YAML that a generated package needs, as a person would. */
public final class YamlText {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i)null$)[\\p{L}\\d_./][\\p{L}\\d_./-]*");
    private static final int LONGEST_LINE = 100;

    private YamlText() {}

    /** A value that a package takes exactly as it is. */
    public static String literal(String text) {
        return PLAIN.matcher(text).matches() ? text : Json.write(text.replace("${", "$${"));
    }

    /** A value that the user typed as YAML. One character, such as a delimiter, is taken as it is. */
    public static String typed(String option, String key, String text) {
        if (text.length() <= 1) {
            return literal(text);
        }
        YamlParser.parse(text, option + " " + key);
        return text.strip();
    }

    /** A flow's node, on one line if it is short and simple. */
    public static String node(String kind, Map<String, String> settings) {
        List<String> entries = new ArrayList<>();
        settings.forEach((key, value) -> entries.add(literal(key)
                + (value.matches("(?s)[^\"'{\\[].*(: |\n).*")
                        ? ":\n" + value.indent(2).stripTrailing()
                        : ": " + value)));
        String line = "- " + kind + ": { " + String.join(", ", entries) + " }\n";
        boolean simple = settings.values().stream()
                .allMatch(value -> PLAIN.matcher(value).matches() || value.startsWith("\""));
        return simple && line.length() <= LONGEST_LINE
                ? line
                : "- " + kind + ":\n" + String.join("\n", entries).indent(4);
    }
}
