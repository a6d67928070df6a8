package io.pumphouse.api.convert;

/** What stands before and after a number's digits: plus, minus, brackets, a currency or percent. */
final class NumberSigns {
    static final int MINUS_SIGN = 0x2212;

    boolean bracketed;
    boolean signed;
    boolean negative;
    boolean percent;
    int currency;

    void readPrefix(Text text) {
        bracketed = false;
        signed = false;
        negative = false;
        percent = false;
        currency = NumberParser.NONE;
        while (true) {
            if (!signed && text.take('(')) {
                bracketed = true;
                signed = true;
                negative = true;
            } else if (!signed && text.take('+')) {
                signed = true;
            } else if (!takeMinus(text) && !takeCurrency(text)) {
                return;
            }
            text.skipSpaces();
        }
    }

    /** False unless the rest of the text is signs that agree with those before the digits. */
    boolean readSuffix(Text text) {
        boolean unclosed = bracketed;
        while (!text.atEnd()) {
            text.skipSpaces();
            if (unclosed && text.take(')')) {
                unclosed = false;
            } else if (!percent && text.take('%')) {
                percent = true;
            } else if (!takeMinus(text) && !takeCurrency(text)) {
                return false;
            }
        }
        return !unclosed && !(percent && currency != NumberParser.NONE);
    }

    private boolean takeMinus(Text text) {
        if (signed || !(text.take('-') || text.take(MINUS_SIGN))) {
            return false;
        }
        signed = true;
        negative = true;
        return true;
    }

    private boolean takeCurrency(Text text) {
        int sign = text.peek();
        // A cent sign changes the unit, so dropping it would change the amount.
        if (currency != NumberParser.NONE || sign == '¢' || Character.getType(sign) != Character.CURRENCY_SYMBOL) {
            return false;
        }
        currency = sign;
        return text.take(sign);
    }
}
