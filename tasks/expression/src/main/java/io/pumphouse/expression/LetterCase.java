package io.pumphouse.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Vector;
import java.util.Locale;

/** UPPER and LOWER with the JDK's results, but byte by byte for Latin, Greek, Cyrillic and other two-byte letters. */
final class LetterCase implements Operand.Loop {
    static final LetterCase UPPER = new LetterCase(true);
    static final LetterCase LOWER = new LetterCase(false);

    private static final int TWO_BYTE_CHARACTERS = 0x800;
    private static final int UNKNOWN = 0;
    private static final int NEEDS_STRING = -1;
    private static final int MOST_PACKED_BYTES = 3;
    private static final int ASCII_LETTERS = 26;
    private static final int ASCII_CASE_BIT = 0x20;

    private final boolean upper;
    private final int firstChanged;
    // A character's replacement bytes, first byte lowest. Filled on first use; threads that race store the same int.
    private final int[] replacements = new int[TWO_BYTE_CHARACTERS];

    private LetterCase(boolean upper) {
        this.upper = upper;
        this.firstChanged = upper ? 'a' : 'A';
    }

    @Override
    public void fill(Frame frame, Vector[] inputs, Vector output) {
        BytesVector text = (BytesVector) inputs[0];
        BytesVector changed = (BytesVector) output;
        for (int row = 0; row < frame.size(); row++) {
            if (!changed.isNull(row) && !changeBytes(text, row, changed)) {
                changed.set(row, change(text.string(row)));
            }
        }
    }

    private boolean changeBytes(BytesVector text, int row, BytesVector output) {
        int next = output.reserve(text.length(row) + text.length(row) / 2);
        byte[] from = text.data();
        byte[] to = output.data();
        int end = text.end(row);
        int position = text.start(row);
        while (position < end) {
            int lead = from[position++];
            if (lead >= 0) {
                to[next++] = (byte) ((char) (lead - firstChanged) < ASCII_LETTERS ? lead ^ ASCII_CASE_BIT : lead);
                continue;
            }
            int packed = (lead & 0xE0) == 0xC0
                    ? replacement(((lead & 0x1F) << 6) | (from[position++] & 0x3F))
                    : NEEDS_STRING;
            if (packed == NEEDS_STRING) {
                return false;
            }
            for (; packed != 0; packed >>>= Byte.SIZE) {
                to[next++] = (byte) packed;
            }
        }
        output.setReserved(row, next);
        return true;
    }

    private int replacement(int character) {
        int packed = replacements[character];
        if (packed == UNKNOWN) {
            packed = lookUp((char) character);
            replacements[character] = packed;
        }
        return packed;
    }

    private int lookUp(char character) {
        byte[] bytes = change(String.valueOf(character)).getBytes(UTF_8);
        // A capital sigma's small form depends on whether it ends a word.
        if (bytes.length > MOST_PACKED_BYTES || (!upper && character == 'Σ')) {
            return NEEDS_STRING;
        }
        int packed = 0;
        for (int i = 0; i < bytes.length; i++) {
            packed |= (bytes[i] & 0xFF) << (Byte.SIZE * i);
        }
        return packed;
    }

    private String change(String text) {
        return upper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
    }
}
