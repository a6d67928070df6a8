package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.RowErrors;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.function.BiFunction;

/** Functions of strings. Positions and lengths count Unicode code points, from 1. */
enum TextFunction implements Builtin {
    UPPER("text, [locale]"),
    LOWER("text, [locale]"),
    TRIM("text"),
    LTRIM("text"),
    RTRIM("text"),
    LEN("text"),
    LEFT("text, length"),
    RIGHT("text, length"),
    SUBSTRING("text, start, length"),
    REVERSE("text"),
    CODEPOINT("text"),
    FINDSTRING("text, find, occurrence"),
    REPLACE("text, find, replacement"),
    REPLICATE("text, times"),
    TOKEN("text, delimiters, occurrence"),
    TOKENCOUNT("text, delimiters"),
    HEX("integer"),
    LPAD("text, length, padding"),
    RPAD("text, length, padding");

    private static final int MOST_ADDED = 1_000_000;

    private final String parameters;

    TextFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Operand bind(Call call) {
        return switch (this) {
            case UPPER -> changeCase(call, LetterCase.UPPER, String::toUpperCase);
            case LOWER -> changeCase(call, LetterCase.LOWER, String::toLowerCase);
            case TRIM -> Spans.trim(call.text(0), true, true);
            case LTRIM -> Spans.trim(call.text(0), true, false);
            case RTRIM -> Spans.trim(call.text(0), false, true);
            case LEN -> Spans.length(call);
            case LEFT -> Spans.left(call);
            case RIGHT -> Spans.right(call);
            case SUBSTRING -> Spans.substring(call);
            case REVERSE ->
                Operand.boxed(
                        Type.STRING,
                        row -> new StringBuilder(row.string(0)).reverse().toString(),
                        call.text(0));
            case CODEPOINT ->
                Operand.boxed(
                        Type.of(SsisType.DT_UI2),
                        row -> row.string(0).isEmpty() ? null : row.string(0).codePointAt(0),
                        call.text(0));
            case FINDSTRING -> Operand.boxed(Type.INT, TextFunction::find, call.text(0), call.text(1), call.integer(2));
            case REPLACE -> Operand.boxed(Type.STRING, TextFunction::replace, call.text(0), call.text(1), call.text(2));
            case REPLICATE -> Operand.boxed(Type.STRING, TextFunction::replicate, call.text(0), call.integer(1));
            case TOKEN -> Operand.boxed(Type.STRING, TextFunction::token, call.text(0), call.text(1), call.integer(2));
            case TOKENCOUNT ->
                Choices.firstPresent(
                        Operand.boxed(Type.INT, row -> tokens(row).countTokens(), call.text(0), call.text(1)),
                        Operand.constant(Type.INT, 0));
            case HEX -> hex(call.integer(0));
            case LPAD, RPAD -> Operand.boxed(Type.STRING, this::pad, call.text(0), call.integer(1), call.text(2));
        };
    }

    private static Operand changeCase(Call call, LetterCase plain, BiFunction<String, Locale, String> inLanguage) {
        Locale locale = FormatFunction.locale(call, 1);
        return locale == null
                ? Operand.strict(Type.STRING, plain, call.text(0))
                : Operand.boxed(Type.STRING, row -> inLanguage.apply(row.string(0), locale), call.text(0));
    }

    /** Refuses to let a few characters of input or expression fill the memory. */
    static void checkGrowth(Builtin function, double added) {
        if (added > MOST_ADDED) {
            throw Row.reject(
                    ErrorCode.LIMIT_EXCEEDED,
                    function.name() + " would add more than 1,000,000 characters to a value; check its arguments");
        }
    }

    private static int find(Row row) {
        long occurrence = row.atLeast(1, 2, "the occurrence for FINDSTRING");
        String text = row.string(0);
        String wanted = row.string(1);
        int at = wanted.isEmpty() ? -1 : text.indexOf(wanted);
        for (long found = 1; found < occurrence && at >= 0; found++) {
            at = text.indexOf(wanted, at + 1);
        }
        return at < 0 ? 0 : text.codePointCount(0, at) + 1;
    }

    private static String replace(Row row) {
        String text = row.string(0);
        String wanted = row.string(1);
        String replacement = row.string(2);
        if (wanted.isEmpty()) {
            throw Row.reject(ErrorCode.BAD_VALUE, "REPLACE has nothing to find; give it at least one character");
        }
        if (replacement.length() > wanted.length()) {
            int matches = (text.length() - text.replace(wanted, "").length()) / wanted.length();
            checkGrowth(REPLACE, (double) matches * (replacement.length() - wanted.length()));
        }
        return text.replace(wanted, replacement);
    }

    private static String replicate(Row row) {
        long times = row.atLeast(0, 1, "the count for REPLICATE");
        String text = row.string(0);
        checkGrowth(REPLICATE, (times - 1.0) * text.length());
        return text.isEmpty() ? text : text.repeat((int) times);
    }

    private static StringTokenizer tokens(Row row) {
        return new StringTokenizer(row.string(0), row.string(1));
    }

    private static String token(Row row) {
        StringTokenizer tokens = tokens(row);
        for (long before = row.atLeast(1, 2, "the occurrence for TOKEN") - 1;
                before > 0 && tokens.hasMoreTokens();
                before--) {
            tokens.nextToken();
        }
        return tokens.hasMoreTokens() ? tokens.nextToken() : "";
    }

    private static Operand hex(Operand integer) {
        // A negative number shows the two's complement of its own width.
        long bits = integer.type().base().most() * 2 + 1;
        return Operand.boxed(
                Type.STRING, row -> Long.toHexString(row.integer(0) & bits).toUpperCase(Locale.ROOT), integer);
    }

    private String pad(Row row) {
        String text = row.string(0);
        String padding = row.string(2);
        if (padding.codePointCount(0, padding.length()) != 1) {
            throw Row.reject(
                    ErrorCode.BAD_VALUE,
                    this + " cannot pad with " + RowErrors.quote(padding) + "; give it one character");
        }
        long missing = Math.max(0, row.atLeast(0, 1, "the length for " + this) - text.codePointCount(0, text.length()));
        checkGrowth(this, (double) missing);
        return this == LPAD ? padding.repeat((int) missing) + text : text + padding.repeat((int) missing);
    }
}
