package io.pumphouse.migrate.vb;

import io.pumphouse.migrate.draft.Naming;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JScript, which stays as it is but for DTS's objects and constants. */
final class JScript implements Script {
    private static final Pattern DECLARATION = Pattern.compile("(?m)^(?:function|var)\\s+(\\w+)");
    private static final Pattern PIECE =
            Pattern.compile("(?s)//[^\n]*|/\\*.*?\\*/|\"(?:[^\"\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\n]++|\\\\.)*+'"
                    + "|(DTS\\w+)\\s*\\(\\s*(?:[\"']([^\"']+)[\"']|(\\d{1,5}))\\s*\\)(?:\\.(?i:value|execute)\\b)?"
                    + "(\\s*[-+*/]?=(?!=)|\\+\\+|--)?|[{,]\\s*\\w+\\s*:|(?<![.\\w])(DTS[\\w.]+|\\w+)");

    private final Map<String, String> names = new HashMap<>();
    private final Host host;
    private final String code;

    JScript(String text, Host host, Naming naming) {
        this.host = host;
        DECLARATION.matcher(text).results().forEach(found -> names.computeIfAbsent(found.group(1), naming::unique));
        code = PIECE.matcher(String.join("\n", text.lines().toList()))
                        .replaceAll(found -> Matcher.quoteReplacement(translate(found)))
                        .strip()
                + "\n";
    }

    private String translate(MatchResult found) {
        String word = found.group(5);
        if (word != null) {
            return word.matches("DTS.*|ActiveXObject|GetObject|Enumerator|VBArray")
                    ? Builtins.constant(word)
                            .orElseThrow(() -> Values.unknown(word))
                            .code()
                    : names.getOrDefault(word, word);
        }
        if (found.group(1) == null) {
            return found.group();
        }
        Object key = found.group(2) == null ? Integer.valueOf(found.group(3)) : found.group(2);
        boolean assigned = found.group(4) != null;
        String name = key.toString();
        String item = switch (found.group(1).toLowerCase(Locale.ROOT)) {
            case "dtssource" -> Js.property("source", host.source(key).name());
            case "dtsdestination" ->
                Js.property("target", host.destination(key, assigned).name());
            case "dtsglobalvariables" ->
                Js.property("variables", (assigned ? host.assignGlobal(name, Subtype.ANY) : host.global(name)).name());
            case "dtslookups" -> "lookups." + host.lookup(name);
            default -> throw Values.unknown(found.group(1));
        };
        return assigned ? item + found.group(4) : item;
    }

    @Override
    public String function(String name) {
        return names.getOrDefault(name, name);
    }

    @Override
    public String code() {
        return code;
    }
}
