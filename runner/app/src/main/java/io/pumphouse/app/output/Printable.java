package io.pumphouse.app.output;

import java.time.Duration;
import java.util.HexFormat;

/** Text made fit for a terminal or a log. */
public final class Printable {
    private Printable() {}

    /** The text on one line, with control characters spelt out, so that a value cannot forge a line or drive a terminal. */
    public static String line(String text) {
        StringBuilder line = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> line.append("\\n");
                case '\r' -> line.append("\\r");
                case '\t' -> line.append("\\t");
                default -> {
                    if (Character.isISOControl(character)) {
                        line.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
                    } else {
                        line.append(character);
                    }
                }
            }
        }
        return line.toString();
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String duration(Duration duration) {
        long millis = duration.toMillis();
        if (millis < 1000) {
            return millis + " ms";
        }
        return duration.toMinutes() < 2
                ? millis / 1000 + "." + millis % 1000 / 100 + " s"
                : duration.toMinutes() + " min " + duration.toSecondsPart() + " s";
    }
}
