package io.pumphouse.expression;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;

/** The half-width and full-width forms of Latin letters, signs and katakana, paired by Unicode's own tables. */
final class Widths {
    private static final char VOICED = '\u3099';
    private static final char SEMI_VOICED = '\u309A';
    private static final Map<Character, String> HALVES = new HashMap<>();
    private static final Map<String, Character> FULLS = new HashMap<>();

    static {
        pair('\u3000', " ");
        for (char full = '！'; full <= '～'; full++) {
            pair(full, compatible(full));
        }
        for (int i = 0; i < "¢£¬¯¦¥₩".length(); i++) {
            pair((char) ('￠' + i), "¢£¬¯¦¥₩".substring(i, i + 1));
        }
        pair('゛', "ﾞ");
        pair('゜', "ﾟ");
        for (char half = '｡'; half <= 'ﾝ'; half++) {
            String full = compatible(half);
            pair(full.charAt(0), String.valueOf(half));
            pairIfOneCharacter(full + VOICED, half + "ﾞ");
            pairIfOneCharacter(full + SEMI_VOICED, half + "ﾟ");
        }
    }

    private Widths() {}

    private static String compatible(char form) {
        return Normalizer.normalize(String.valueOf(form), Normalizer.Form.NFKC);
    }

    private static void pairIfOneCharacter(String marked, String half) {
        String full = Normalizer.normalize(marked, Normalizer.Form.NFC);
        if (full.length() == 1) {
            pair(full.charAt(0), half);
        }
    }

    private static void pair(char full, String half) {
        HALVES.put(full, half);
        FULLS.put(half, full);
    }

    static String half(String text) {
        StringBuilder half = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            half.append(HALVES.getOrDefault(text.charAt(i), text.substring(i, i + 1)));
        }
        return half.toString();
    }

    static String full(String text) {
        StringBuilder full = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int length = i + 1 < text.length() && FULLS.containsKey(text.substring(i, i + 2)) ? 2 : 1;
            full.append(FULLS.getOrDefault(text.substring(i, i + length), text.charAt(i))
                    .charValue());
            i += length;
        }
        return full.toString();
    }
}
