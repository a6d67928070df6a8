package io.pumphouse.files.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.HexFormat;

/** The characters of one cell, in a buffer that is used again for the next. */
final class CellText {
    static final int MOST_CHARACTERS = 1_000_000;
    static final int NOT_A_NUMBER = -1;

    private static final int ESCAPE_LENGTH = "_x000D_".length();
    private static final int MOST_DIGITS = 9;

    private final CharsetEncoder encoder =
            UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\uFFFD".getBytes(UTF_8));
    private char[] characters = new char[64];
    private CharBuffer source = CharBuffer.wrap(characters);
    private int length;

    void clear() {
        length = 0;
    }

    /** Returns false if the text would be too long. */
    boolean append(char[] more, int start, int count) {
        if (length + count > MOST_CHARACTERS) {
            return false;
        }
        if (length + count > characters.length) {
            characters = Arrays.copyOf(characters, 2 * (length + count));
            source = CharBuffer.wrap(characters);
        }
        System.arraycopy(more, start, characters, length, count);
        length += count;
        return true;
    }

    int length() {
        return length;
    }

    char charAt(int index) {
        return characters[index];
    }

    /** The digits from here to the end, or {@link #NOT_A_NUMBER}. */
    int wholeNumber(int from) {
        return wholeNumber(characters, from, length);
    }

    static int wholeNumber(char[] digits, int from, int to) {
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
    void trim() {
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

    /** Writes it as UTF-8 at the buffer's position, turning each {@code _xHHHH_} into its character. */
    void writeTo(ByteBuffer into) {
        int written = 0;
        int at = 0;
        while (at < length) {
            boolean escape = characters[at] == '_' && isEscape(at);
            characters[written++] =
                    escape ? (char) HexFormat.fromHexDigits(source.clear(), at + 2, at + 6) : characters[at];
            at += escape ? ESCAPE_LENGTH : 1;
        }
        length = written;
        encoder.reset().encode(source.clear().limit(length), into, true);
    }

    private boolean isEscape(int at) {
        boolean escape = at + ESCAPE_LENGTH <= length && characters[at + 1] == 'x' && characters[at + 6] == '_';
        for (int digit = at + 2; escape && digit < at + 6; digit++) {
            escape = HexFormat.isHexDigit(characters[digit]);
        }
        return escape;
    }

    /** The text with its escapes undone. */
    static String unescape(String escaped) {
        CellText text = new CellText();
        text.append(escaped.toCharArray(), 0, escaped.length());
        ByteBuffer bytes = ByteBuffer.allocate(text.mostBytes());
        text.writeTo(bytes);
        return new String(bytes.array(), 0, bytes.position(), UTF_8);
    }

    @Override
    public String toString() {
        return new String(characters, 0, length);
    }
}
