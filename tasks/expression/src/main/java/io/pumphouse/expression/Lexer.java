package io.pumphouse.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.settings.Formula;
import io.pumphouse.expression.Token.Kind;
import java.util.HexFormat;
import java.util.List;

/** Reads tokens on demand, so that it never looks at the text of a template beyond an expression. */
final class Lexer {
    private static final int MOST_CHARACTERS = 65_536;
    private static final List<String> PAIRS = List.of("==", "!=", "<=", ">=", "&&", "||", "<>");
    private static final String ESCAPES = "abfnrtv\"'\\";
    private static final String ESCAPED = "\u0007\b\f\n\r\t\u000B\"'\\";
    private static final int HEX_ESCAPE_DIGITS = 4;

    private final Formula formula;
    private final String text;
    private final int first;
    private int position;

    Lexer(Formula formula, int first) {
        this.formula = formula;
        this.text = formula.text();
        this.first = first;
        this.position = first;
    }

    Token next() {
        // Text pasted from a web page often has no-break spaces.
        while (Character.isWhitespace(peek(0)) || Character.isSpaceChar(peek(0))) {
            position++;
        }
        Token token = read(position);
        if (position - first > MOST_CHARACTERS) {
            throw Places.badSyntax(
                    formula, first, "the expression is longer than 65,536 characters; split it into several");
        }
        return token;
    }

    private Token read(int start) {
        if (start == text.length()) {
            return new Token(Kind.END, "", start);
        }
        char character = peek(0);
        if (isDigit(character) || (character == '.' && isDigit(peek(1)))) {
            return new Token(Kind.NUMBER, number(), start);
        }
        if (character == '"' || character == '\'') {
            return new Token(Kind.STRING, string(character), start);
        }
        if (character == '[') {
            return new Token(Kind.BRACKETED, bracketed(), start);
        }
        if (character == '@') {
            position++;
            if (peek(0) != '[' && !startsWord(position)) {
                throw Places.badSyntax(formula, start, "'@' has no name after it; write @name or @[any name]");
            }
            return new Token(Kind.VARIABLE, peek(0) == '[' ? bracketed() : word(), start);
        }
        if (startsWord(start)) {
            return new Token(Kind.WORD, word(), start);
        }
        boolean pair = start + 2 <= text.length() && PAIRS.contains(text.substring(start, start + 2));
        position += pair ? 2 : Character.charCount(text.codePointAt(start));
        return new Token(Kind.SYMBOL, text.substring(start, position), start);
    }

    /** Takes in any letters that follow, so that {@code 2x} is one bad number. */
    private String number() {
        int start = position;
        boolean hex = text.regionMatches(true, start, "0x", 0, 2);
        while (Character.isLetterOrDigit(peek(0)) || peek(0) == '.') {
            boolean exponent = !hex && (peek(0) == 'e' || peek(0) == 'E');
            position += exponent && (peek(1) == '+' || peek(1) == '-') ? 2 : 1;
        }
        return text.substring(start, position);
    }

    private String word() {
        int start = position;
        while (position < text.length()) {
            int character = text.codePointAt(position);
            if (Character.isUnicodeIdentifierPart(character) || (character == '.' && startsWord(position + 1))) {
                position += Character.charCount(character);
            } else if (text.startsWith("::", position) && startsWord(position + 2)) {
                position += 2;
            } else {
                break;
            }
        }
        return text.substring(start, position);
    }

    private String bracketed() {
        int start = position;
        int end = text.indexOf(']', start);
        if (end < 0) {
            throw Places.badSyntax(formula, start, "this '[' is never closed; end the name with ']'");
        }
        position = end + 1;
        return text.substring(start + 1, end);
    }

    private String string(char quote) {
        int start = position++;
        StringBuilder value = new StringBuilder();
        while (position < text.length()) {
            char character = text.charAt(position++);
            if (character == '\\') {
                value.append(escape());
            } else if (character != quote) {
                value.append(character);
            } else if (quote == '\'' && peek(0) == quote) {
                value.append(text.charAt(position++));
            } else if (UTF_8.newEncoder().canEncode(value)) {
                return value.toString();
            } else {
                throw Places.badSyntax(formula, start, "this string holds half of a surrogate pair; write both halves");
            }
        }
        throw Places.badSyntax(
                formula,
                start,
                "this string is never closed; end it with " + quote + ", and write \\\\ for a backslash");
    }

    private char escape() {
        int simple = ESCAPES.indexOf(peek(0));
        if (simple >= 0) {
            position++;
            return ESCAPED.charAt(simple);
        }
        boolean hex = peek(0) == 'x';
        for (int i = 1; i <= HEX_ESCAPE_DIGITS; i++) {
            hex &= HexFormat.isHexDigit(peek(i));
        }
        if (!hex) {
            throw Places.badSyntax(
                    formula,
                    position - 1,
                    "this backslash starts no escape; write \\\\ for a backslash, or one such as \\n, \\t or \\x00E9");
        }
        position += 1 + HEX_ESCAPE_DIGITS;
        return (char) HexFormat.fromHexDigits(text, position - HEX_ESCAPE_DIGITS, position);
    }

    private boolean startsWord(int at) {
        return at < text.length() && (text.charAt(at) == '_' || Character.isLetter(text.codePointAt(at)));
    }

    private char peek(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
