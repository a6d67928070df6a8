package io.pumphouse.files.xlsx;

import io.pumphouse.files.grid.Range;
import org.codehaus.stax2.typed.TypedValueDecoder;

/** What the tag of a cell or row says of it, read straight from the parser's characters. */
final class CellAttributes extends TypedValueDecoder {
    static final int ABSENT = -1;
    static final int MOST_COLUMNS = 16_384;

    enum Type {
        NUMBER,
        SHARED_TEXT,
        TEXT,
        BOOLEAN,
        ERROR,
        ISO_DATE
    }

    private char decoding;
    private boolean valid;
    private int column;
    private int row;
    private int style;
    private Type type = Type.NUMBER;

    void read(XmlPart xml) {
        column = ABSENT;
        row = ABSENT;
        style = 0;
        type = Type.NUMBER;
        valid = true;
        for (int i = xml.attributeCount() - 1; i >= 0; i--) {
            String name = xml.attributeName(i);
            if (name.length() == 1) {
                decoding = name.charAt(0);
                xml.decodeAttribute(i, this);
            }
        }
        if (!valid) {
            throw xml.malformed();
        }
    }

    @Override
    public void decode(char[] characters, int start, int end) {
        if (decoding == 'r') {
            decodeAddress(characters, start, end);
        } else if (decoding == 's') {
            style = CellText.wholeNumber(characters, start, end);
        } else if (decoding == 't') {
            decodeType(characters[start], end - start);
        }
    }

    private void decodeAddress(char[] characters, int start, int end) {
        int letters = 0;
        int at = start;
        for (; at < end && characters[at] >= 'A' && letters <= MOST_COLUMNS; at++) {
            // The low five bits number a letter of either case.
            letters = letters * Range.LETTERS + (characters[at] & 0x1F);
        }
        column = letters - 1;
        row = CellText.wholeNumber(characters, at, end);
        valid &= letters <= MOST_COLUMNS && (row > 0 || (letters > 0 && at == end));
    }

    private void decodeType(char initial, int length) {
        switch (initial) {
            case 'n' -> type = Type.NUMBER;
            case 's' -> type = length == 1 ? Type.SHARED_TEXT : Type.TEXT;
            case 'i' -> type = Type.TEXT;
            case 'b' -> type = Type.BOOLEAN;
            case 'e' -> type = Type.ERROR;
            case 'd' -> type = Type.ISO_DATE;
            default -> valid = false;
        }
    }

    @Override
    public void decode(String value) {
        decode(value.toCharArray(), 0, value.length());
    }

    @Override
    public void handleEmptyValue() {
        // An empty attribute says no more than an absent one.
    }

    int column() {
        return column;
    }

    int row() {
        return row;
    }

    int style() {
        return style;
    }

    Type type() {
        return type;
    }
}
