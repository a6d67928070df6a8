package io.pumphouse.files.xlsx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a cell's number format says that its number means. */
enum NumberStyle {
    PLAIN,
    DATE,
    TIME,
    DURATION;

    /** The style of each cell format in a workbook's styles part. */
    static NumberStyle[] readAll(XmlPart xml) {
        Map<String, NumberStyle> customById = new HashMap<>();
        List<String> ids = new ArrayList<>();
        while (xml.nextChild()) {
            if (xml.name().equals("numFmts")) {
                for (; xml.nextChild("numFmt"); xml.skip()) {
                    customById.put(xml.attribute("numFmtId"), ofCode(xml.attribute("formatCode")));
                }
            } else if (xml.name().equals("cellXfs")) {
                for (; xml.nextChild("xf"); xml.skip()) {
                    ids.add(xml.attribute("numFmtId"));
                }
            } else {
                xml.skip();
            }
        }
        xml.finish();
        NumberStyle[] styles = new NumberStyle[ids.size()];
        for (int i = 0; i < styles.length; i++) {
            String id = ids.get(i);
            styles[i] = customById.getOrDefault(id, builtIn(CellText.wholeNumber(id.toCharArray(), 0, id.length())));
        }
        return styles;
    }

    // From 27 to 36 and from 50 on, the formats are East Asian and Thai.
    private static NumberStyle builtIn(int id) {
        return switch (id) {
            case 46, 79 -> DURATION;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> TIME;
            default ->
                (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
                        ? DATE
                        : PLAIN;
        };
    }

    static NumberStyle ofCode(String formatCode) {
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
        return ofSymbols(
                symbols.toString().replace("ss.0", "ss").replace("s00", "s").replace("s0", "s"));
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
