package io.pumphouse.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;

/** A cursor over one UTF-8 value, without its padding. One instance is pointed at each value in turn. */
final class Text {
    /** What {@link #peek} gives at the end. */
    static final int END = -1;

    byte[] data = {};
    int start;
    int at;
    int end;

    static CellKind kind(BytesVector vector, int row) {
        return vector instanceof CellVector cells ? cells.kind(row) : CellKind.TEXT;
    }

    static boolean continuesCharacter(byte value) {
        return (value & 0xC0) == 0x80;
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    /** White space, with the no-break, figure and thin spaces that exports put in and round numbers. */
    static boolean isSpace(int character) {
        return character <= ' '
                ? character == ' ' || (character >= '\t' && character <= '\r')
                : character >= 0xA0 && Character.isSpaceChar(character);
    }

    void point(BytesVector vector, int row) {
        data = vector.data();
        at = vector.start(row);
        end = vector.end(row);
        skipSpaces();
        start = at;
        while (end > start) {
            int last = end - 1;
            while (last > start && continuesCharacter(data[last])) {
                last--;
            }
            if (!isSpace(characterAt(last))) {
                break;
            }
            end = last;
        }
    }

    void rewind() {
        at = start;
    }

    boolean atEnd() {
        return at >= end;
    }

    int peek() {
        return characterAt(at);
    }

    int characterAt(int index) {
        if (index >= end) {
            return END;
        }
        int character = data[index];
        if (character < 0) {
            int length = Integer.numberOfLeadingZeros(~character << 24);
            character &= 0x7F >> length;
            for (int i = index + 1; i < Math.min(end, index + length); i++) {
                character = (character << 6) | (data[i] & 0x3F);
            }
        }
        return character;
    }

    void skip() {
        do {
            at++;
        } while (at < end && continuesCharacter(data[at]));
    }

    boolean take(int character) {
        if (peek() != character) {
            return false;
        }
        skip();
        return true;
    }

    /** Takes a lower-case ASCII word, written in any case. */
    boolean take(String word) {
        if (end - at < word.length()) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            int character = data[at + i];
            if ((character >= 'A' && character <= 'Z' ? character | 0x20 : character) != word.charAt(i)) {
                return false;
            }
        }
        at += word.length();
        return true;
    }

    /** Takes the word if it is all that is left. */
    boolean takeLast(String word) {
        return end - at == word.length() && take(word);
    }

    boolean skipSpaces() {
        int before = at;
        while (isSpace(peek())) {
            skip();
        }
        return at > before;
    }

    /** How many digits come next. */
    int digitsAhead() {
        int next = at;
        while (next < end && isDigit(data[next])) {
            next++;
        }
        return next - at;
    }

    /** Takes {@code least} to {@code most} digits, at most nine, as a number; -1 if there are too few. */
    int takeNumber(int least, int most) {
        int first = at;
        int value = 0;
        while (at < end && at - first < most && isDigit(data[at])) {
            value = value * 10 + data[at++] - '0';
        }
        return at - first < least ? -1 : value;
    }

    @Override
    public String toString() {
        return new String(data, start, end - start, UTF_8);
    }
}
