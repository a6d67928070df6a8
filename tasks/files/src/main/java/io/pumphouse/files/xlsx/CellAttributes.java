package io.pumphouse.files.xlsx;

import io.pumphouse.files.grid.Range;
import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.SheetGrid;
import org.codehaus.stax2.typed.TypedValueDecoder;

/** What the tag of a cell or row says of it, read straight from the parser's characters. */
final class CellAttributes extends TypedValueDecoder {
    static final int ABSENT = -1;

    private char decoding;
    private boolean valid;
    private boolean isShared;
    private int column;
    private int row;
    private int style;
    private Stored type = Stored.NUMBER;

    void read(XmlPart xml) {
        column = ABSENT;
        row = ABSENT;
        style = 0;
        type = Stored.NUMBER;
        isShared = false;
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
        for (; at < end && characters[at] >= 'A' && letters <= SheetGrid.MOST_COLUMNS; at++) {
            // The low five bits number a letter of either case.
            letters = letters * Range.LETTERS + (characters[at] & 0x1F);
        }
        column = letters - 1;
        row = CellText.wholeNumber(characters, at, end);
        valid &= letters <= SheetGrid.MOST_COLUMNS && (row > 0 || (letters > 0 && at == end));
    }

    private void decodeType(char initial, int length) {
        switch (initial) {
            case 'n' -> type = Stored.NUMBER;
            case 's' -> {
                type = Stored.TEXT;
                isShared = length == 1;
            }
            case 'i' -> type = Stored.TEXT;
            case 'b' -> type = Stored.BOOLEAN;
            case 'e' -> type = Stored.ERROR;
            case 'd' -> type = Stored.ISO_DATE;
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

    /** Whether the value is the index of a shared text. */
    boolean isShared() {
        return isShared;
    }

    Stored type() {
        return type;
    }
}
