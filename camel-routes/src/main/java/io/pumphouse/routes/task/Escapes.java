package io.pumphouse.routes.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.settings.TextTemplate.Piece;
import java.net.URLEncoder;

/** Ways to write a run's values into the author's text so that they stay text. */
public final class Escapes {
    private Escapes() {}

    /** For HTML and XML. */
    public static String markup(Piece piece, String before) {
        if (!piece.isValue()) {
            return piece.text();
        }
        // An attribute may have no quotes, and then a space would end it.
        String special = before.lastIndexOf('<') > before.lastIndexOf('>') ? "&<>\"'`= \t\r\n\f" : "&<>\"'";
        StringBuilder escaped = new StringBuilder();
        piece.text().chars().forEach(c -> escaped.append(special.indexOf(c) < 0 ? (char) c : "&#" + c + ";"));
        return escaped.toString();
    }

    public static String json(Piece piece, String before) {
        if (!piece.isValue()) {
            return piece.text();
        }
        StringBuilder escaped = new StringBuilder();
        piece.text()
                .chars()
                .forEach(c -> escaped.append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : (char) c));
        return quoted(piece, escaped.toString(), '"', before.replaceAll("(?s)\\\\.", ""));
    }

    /** For a JMS message selector. */
    public static String selector(Piece piece, String before) {
        return piece.isValue() ? quoted(piece, piece.text().replace("'", "''"), '\'', before) : piece.text();
    }

    public static String percent(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static String quoted(Piece piece, String escaped, char quote, String before) {
        boolean inQuotes = before.chars().filter(c -> c == quote).count() % 2 == 1;
        return inQuotes || piece.isBare() ? escaped : quote + escaped + quote;
    }
}
