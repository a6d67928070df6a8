package io.pumphouse.files.sheet;

import java.util.List;
import java.util.Locale;

/** What a cell's number format says that its number means. */
public enum NumberStyle {
    PLAIN,
    DATE,
    TIME,
    DURATION;

    // From 27 to 36 and from 50 on, the formats are East Asian and Thai.
    static NumberStyle builtIn(int id) {
        return switch (id) {
            case 46, 79 -> DURATION;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> TIME;
            default ->
                (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
                        ? DATE
                        : PLAIN;
        };
    }

    public static NumberStyle ofCode(String formatCode) {
        String code = formatCode.toLowerCase(Locale.ROOT);
        StringBuilder symbols = new StringBuilder();
        int at = 0;
        while (at < code.length() && code.charAt(at) != ';') {
            char symbol = code.charAt(at);
            if (symbol == '"' || symbol == '[') {
                int close = code.indexOf(symbol == '"' ? '"' : ']', at + 1);
                close = close < 0 ? code.length() : close;
                if (symbol == '[' && List.of("h", "hh", "m", "mm", "s", "ss").contains(code.substring(at + 1, close))) {
                    return DURATION;
                }
                at = close;
            } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
                at++;
            } else {
                symbols.append(symbol);
            }
            at++;
        }
        return ofSymbols(symbols.toString().replaceAll("s[.,]?0+", "s"));
    }

    private static NumberStyle ofSymbols(String symbols) {
        // Some writers leave a unit unquoted, as in "0.0 days".
        if (symbols.contains("0")
                || symbols.contains("#")
                || symbols.contains("general")
                || symbols.contains("standard")) {
            return PLAIN;
        }
        if (symbols.contains("d") || symbols.contains("y")) {
            return DATE;
        }
        if (symbols.contains("h") || symbols.contains("s")) {
            return TIME;
        }
        return symbols.contains("m") ? DATE : PLAIN;
    }
}
