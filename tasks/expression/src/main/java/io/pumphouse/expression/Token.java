package io.pumphouse.expression;

import io.pumphouse.api.rows.RowErrors;
import java.util.Locale;

/** One word of an expression. {@code text} has no quotes, brackets, escapes or {@code @}. */
record Token(Kind kind, String text, int offset) {
    enum Kind {
        NUMBER,
        STRING,
        WORD,
        BRACKETED,
        VARIABLE,
        SYMBOL,
        END
    }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    /** The text in capitals if this is a bare word, else empty. */
    String keyword() {
        return kind == Kind.WORD ? text.toUpperCase(Locale.ROOT) : "";
    }

    boolean isValue() {
        return kind != Kind.SYMBOL && kind != Kind.END;
    }

    String describe() {
        return kind == Kind.END ? "the end" : RowErrors.quote(text);
    }
}
