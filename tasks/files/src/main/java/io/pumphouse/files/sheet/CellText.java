package io.pumphouse.files.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.HexFormat;

/** The characters of one cell, in a buffer that is used again for the next. */
public final class CellText {
    public static final int MOST_CHARACTERS = 1_000_000;
    static final int NOT_A_NUMBER = -1;

    private static final int ESCAPE_LENGTH = "_x000D_".length();
    private static final int MOST_DIGITS = 9;

    private final CharsetEncoder encoder =
            UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\uFFFD".getBytes(UTF_8));
    private char[] characters = new char[64];
    private CharBuffer source = CharBuffer.wrap(characters);
    private int length;

    public void clear() {
        length = 0;
    }

    /** Fails, with no location, if the text would be too long. */
    public void append(char[] more, int start, int count) {
        reserve(count);
        System.arraycopy(more, start, characters, length, count);
        length += count;
    }

    public void append(String more) {
        reserve(more.length());
        more.getChars(0, more.length(), characters, length);
        length += more.length();
    }

    public void append(char more) {
        reserve(1);
        characters[length++] = more;
    }

    private void reserve(int count) {
        if (count > MOST_CHARACTERS - length) {
            throw tooLong();
        }
        if (length + count > characters.length) {
            characters = Arrays.copyOf(characters, 2 * (length + count));
            source = CharBuffer.wrap(characters);
        }
    }

    public static PumphouseException tooLong() {
        return new PumphouseException(
                ErrorCode.LIMIT_EXCEEDED,
                null,
                "a cell is over the limit of " + MOST_CHARACTERS + " characters; shorten it");
    }

    public int length() {
        return length;
    }

    char charAt(int index) {
        return characters[index];
    }

    /** The digits from here to the end, or {@link #NOT_A_NUMBER}. */
    public int wholeNumber(int from) {
        return wholeNumber(characters, from, length);
    }

    public static int wholeNumber(char[] digits, int from, int to) {
        int number = 0;
        for (int at = from; at < to; at++) {
            if (digits[at] < '0' || digits[at] > '9') {
                return NOT_A_NUMBER;
            }
            number = number * 10 + digits[at] - '0';
        }
        return to == from || to - from > MOST_DIGITS ? NOT_A_NUMBER : number;
    }

    /** Drops the white space that an indenting writer puts round a number. */
    public void trim() {
        while (length > 0 && characters[length - 1] <= ' ') {
            length--;
        }
        int start = 0;
        while (start < length && characters[start] <= ' ') {
            start++;
        }
        if (start > 0) {
            length -= start;
            System.arraycopy(characters, start, characters, 0, length);
        }
    }

    int mostBytes() {
        return 3 * length;
    }

    /** Writes it as UTF-8 at the buffer's position. */
    void writeTo(ByteBuffer into) {
        encoder.reset().encode(source.clear().limit(length), into, true);
    }

    /** Turns each {@code _xHHHH_} into its character. */
    public void undoEscapes() {
        int written = 0;
        int at = 0;
        while (at < length) {
            boolean escape = characters[at] == '_' && isEscape(at);
            characters[written++] =
                    escape ? (char) HexFormat.fromHexDigits(source.clear(), at + 2, at + 6) : characters[at];
            at += escape ? ESCAPE_LENGTH : 1;
        }
        length = written;
    }

    private boolean isEscape(int at) {
        boolean escape = at + ESCAPE_LENGTH <= length && characters[at + 1] == 'x' && characters[at + 6] == '_';
        for (int digit = at + 2; escape && digit < at + 6; digit++) {
            escape = HexFormat.isHexDigit(characters[digit]);
        }
        return escape;
    }

    /** The text with its escapes undone. */
    public static String unescape(String escaped) {
        CellText text = new CellText();
        text.append(escaped);
        text.undoEscapes();
        return text.toString();
    }

    @Override
    public String toString() {
        return new String(characters, 0, length);
    }
}
