package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.RowErrors;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Regular expressions, in Java's syntax. */
enum RegexFunction implements Builtin {
    REGEXMATCH("text, pattern"),
    REGEXEXTRACT("text, pattern"),
    REGEXREPLACE("text, pattern, replacement");

    private final String parameters;

    RegexFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Operand bind(Call call) {
        Pattern pattern = pattern(call);
        return switch (this) {
            case REGEXMATCH ->
                Operand.boxed(Type.BOOLEAN, guarded(pattern, (matcher, row) -> matcher.find()), call.text(0));
            case REGEXEXTRACT ->
                Operand.boxed(Type.STRING, guarded(pattern, (matcher, row) -> extract(matcher)), call.text(0));
            case REGEXREPLACE ->
                Operand.boxed(Type.STRING, guarded(pattern, RegexFunction::replace), call.text(0), call.text(2));
        };
    }

    private static Pattern pattern(Call call) {
        String pattern = call.literalString(1, "pattern", "[0-9]+");
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw call.invalid(
                    1,
                    RowErrors.quote(pattern) + " is not a regular expression (" + e.getDescription()
                            + "); put \\\\ before a character that should stand for itself");
        }
    }

    private static Operand.RowFunction guarded(Pattern pattern, BiFunction<Matcher, Row, @Nullable Object> function) {
        return row -> {
            MeteredText text = new MeteredText().of(row.string(0));
            try {
                return function.apply(pattern.matcher(text), row);
            } catch (StackOverflowError e) {
                throw text.tooCostly();
            }
        };
    }

    private static @Nullable String extract(Matcher matcher) {
        return matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null;
    }

    private static String replace(Matcher matcher, Row row) {
        String replacement = row.string(1);
        StringBuilder replaced = new StringBuilder();
        try {
            while (matcher.find()) {
                matcher.appendReplacement(replaced, replacement);
                TextFunction.checkGrowth(REGEXREPLACE, replaced.length() - matcher.end());
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw Row.reject(
                    ErrorCode.BAD_VALUE,
                    "the replacement " + RowErrors.quote(replacement)
                            + " names no group of the pattern; write $1 for the first group, and \\\\$ for a dollar sign");
        }
        return matcher.appendTail(replaced).toString();
    }
}
