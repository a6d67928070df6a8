package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.RowErrors;
import java.util.function.IntUnaryOperator;

/** Functions that drop or swap single characters, as the DTS trim and the SSIS character map did. */
enum CharacterFunction implements Builtin {
    STRIP,
    LSTRIP,
    RSTRIP,
    STRIPINNER,
    HALFWIDTH,
    FULLWIDTH,
    HIRAGANA,
    KATAKANA,
    SWAPBYTES;

    private static final int HIRAGANA_TO_KATAKANA = 'ア' - 'あ';

    @Override
    public String parameters() {
        return "text";
    }

    @Override
    public Operand bind(Call call) {
        return Operand.boxed(Type.STRING, row -> apply(row.string(0)), call.text(0));
    }

    private String apply(String text) {
        return switch (this) {
            case STRIP -> text.substring(start(text), Math.max(start(text), end(text)));
            case LSTRIP -> text.substring(start(text));
            case RSTRIP -> text.substring(0, end(text));
            case STRIPINNER -> stripInner(text);
            case HALFWIDTH -> Widths.half(text);
            case FULLWIDTH -> Widths.full(text);
            case HIRAGANA ->
                map(text, unit -> isHiragana(unit - HIRAGANA_TO_KATAKANA) ? unit - HIRAGANA_TO_KATAKANA : unit);
            case KATAKANA -> map(text, unit -> isHiragana(unit) ? unit + HIRAGANA_TO_KATAKANA : unit);
            case SWAPBYTES -> swapBytes(text);
        };
    }

    /** Unicode's white space, which unlike Java's includes the no-break spaces. */
    private static boolean isSpace(char unit) {
        return (unit >= '\t' && unit <= '\r') || unit == 0x85 || Character.isSpaceChar(unit);
    }

    private static int start(String text) {
        int start = 0;
        while (start < text.length() && isSpace(text.charAt(start))) {
            start++;
        }
        return start;
    }

    private static int end(String text) {
        int end = text.length();
        while (end > 0 && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    private static String stripInner(String text) {
        int start = start(text);
        int end = end(text);
        StringBuilder stripped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (i < start || i >= end || !isSpace(text.charAt(i))) {
                stripped.append(text.charAt(i));
            }
        }
        return stripped.toString();
    }

    private static boolean isHiragana(int unit) {
        return (unit >= 'ぁ' && unit <= 'ゖ') || unit == 'ゝ' || unit == 'ゞ';
    }

    private static String map(String text, IntUnaryOperator mapping) {
        char[] units = text.toCharArray();
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) mapping.applyAsInt(units[i]);
        }
        return new String(units);
    }

    private static String swapBytes(String text) {
        String swapped = map(text, unit -> Character.reverseBytes((char) unit));
        if (swapped.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw Row.reject(
                    ErrorCode.BAD_VALUE,
                    RowErrors.quote(text) + " is no text once its bytes are swapped; check that it needs SWAPBYTES");
        }
        return swapped;
    }
}
