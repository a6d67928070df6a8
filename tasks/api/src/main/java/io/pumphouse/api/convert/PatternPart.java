package io.pumphouse.api.convert;

import java.util.ArrayList;
import java.util.List;

/** A run of one pattern letter, such as yyyy, or one character that stands for itself. */
record PatternPart(int character, int count) {
    private static final String NUMBER_LETTERS = "yuMdDHhKkmsS";

    /** Splits a pattern in DateTimeFormatter's syntax. A bracket or other reserved sign counts as a letter. */
    static List<PatternPart> split(String pattern) {
        List<PatternPart> parts = new ArrayList<>();
        boolean quoted = false;
        for (int at = 0; at < pattern.length(); ) {
            int character = pattern.codePointAt(at);
            int end = at + Character.charCount(character);
            if (pattern.startsWith("''", at)) {
                parts.add(new PatternPart('\'', 0));
                end++;
            } else if (character == '\'') {
                quoted = !quoted;
            } else if (!quoted
                    && character < 0x80
                    && (Character.isLetter(character) || "[]{}#".indexOf(character) >= 0)) {
                while (end < pattern.length() && pattern.charAt(end) == character) {
                    end++;
                }
                parts.add(new PatternPart(character, end - at));
            } else {
                parts.add(new PatternPart(character, 0));
            }
            at = end;
        }
        if (quoted) {
            throw DeclaredFormat.bad(
                    pattern, "has a quote that is never closed; close it, or write '' for the quote itself");
        }
        return parts;
    }

    /** Whether a part touches a number, as in yyyyMMdd, so that only its width says where it ends. */
    static boolean isPacked(List<PatternPart> parts, int index) {
        return (index > 0 && parts.get(index - 1).isNumber())
                || (index + 1 < parts.size() && parts.get(index + 1).isNumber());
    }

    boolean isLiteral() {
        return count == 0;
    }

    boolean isOneOf(String letters) {
        return !isLiteral() && letters.indexOf(character) >= 0;
    }

    boolean isMonthName() {
        return isOneOf("M") && count > 2;
    }

    boolean isNumber() {
        return isOneOf(NUMBER_LETTERS) && !isMonthName();
    }
}
