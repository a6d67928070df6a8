package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where a script's statements end and where they bind {@code :name}. It knows tokens, not grammar. */
public final class SqlScanner {
    public enum Syntax {
        POSTGRES,
        SQLITE
    }

    private static final Set<String> TRANSACTION_VERBS = Set.of("begin", "start", "commit", "end", "abort", "rollback");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");
    private static final String VALUE = "'";
    private static final int OPENING_TOKENS = 4;

    private final Sql sql;
    private final String text;
    private final boolean postgres;
    private final List<SqlStatement> statements = new ArrayList<>();
    private final StringBuilder jdbc = new StringBuilder();
    private final List<String> parameters = new ArrayList<>();
    private final List<String> opening = new ArrayList<>();
    // 's' for a subscript, 'a' for an array's brackets, '(' for parentheses.
    private final Deque<Character> brackets = new ArrayDeque<>();
    private String previous = "";
    private boolean inBody;
    private boolean changesSettings;
    private int at;

    SqlScanner(Sql sql, Syntax syntax) {
        this.sql = sql;
        this.text = sql.text();
        this.postgres = syntax == Syntax.POSTGRES;
    }

    List<SqlStatement> statements() {
        if (text.indexOf('\0') >= 0) {
            throw refused("the SQL holds a NUL character; remove it");
        }
        while (at < text.length()) {
            int start = at;
            if (skipBlank()) {
                jdbc.append(text, start, opening.isEmpty() ? start : at);
            } else if (text.charAt(at) == ';' && !inBody && brackets.isEmpty()) {
                at++;
                endStatement();
            } else {
                note(token());
            }
        }
        endStatement();
        return statements;
    }

    private boolean skipBlank() {
        if (Character.isWhitespace(text.charAt(at))) {
            at++;
        } else if (text.startsWith("--", at)) {
            while (at < text.length() && text.charAt(at) != '\n' && !(postgres && text.charAt(at) == '\r')) {
                at++;
            }
        } else if (text.startsWith("/*", at)) {
            skipComment();
        } else {
            return false;
        }
        return true;
    }

    private void skipComment() {
        int depth = 0;
        do {
            if (at >= text.length()) {
                throw refused("a /* comment is never closed; add */");
            }
            int change = text.startsWith("/*", at) && (postgres || depth == 0) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        } while (depth > 0);
    }

    /** Copies one token. Returns a word in lower case, a symbol as it is, and {@link #VALUE} for the rest. */
    private String token() {
        int start = at;
        char first = text.charAt(at);
        String token = VALUE;
        if (first == '\'' || first == '"' || (!postgres && first == '`')) {
            skipQuoted(first, false);
        } else if (postgres && text.regionMatches(true, at, "e'", 0, 2)) {
            at++;
            skipQuoted('\'', true);
        } else if (!postgres && first == '[') {
            skipPast("]");
        } else if (isWordPart(first) && first != '$') {
            skipWord();
            token = text.substring(start, at).toLowerCase(Locale.ROOT);
        } else if (first == ':' && startsName(at + 1) && !isSlice()) {
            do {
                at++;
                skipWord();
            } while (text.startsWith(".", at) && startsName(at + 1));
            parameters.add(text.substring(start + 1, at));
            // The space keeps it apart from a ? operator.
            jdbc.append(" ?");
            return VALUE;
        } else if (first != '$' || !postgres || !skipDollarQuoted()) {
            if (first == '$' || (!postgres && (first == '?' || first == '@'))) {
                throw refused("'" + first + "' does not bind a value; write :name for a variable");
            }
            at += text.startsWith("::", at) ? 2 : 1;
            token = text.substring(start, at);
            // The driver's escape for a question mark.
            jdbc.append(first == '?' ? "?" : "");
        }
        jdbc.append(text, start, at);
        return token;
    }

    private void note(String token) {
        if (opening.size() < OPENING_TOKENS) {
            opening.add(token);
        }
        boolean creates = opening.get(0).equals("create");
        switch (token) {
            case "(" -> brackets.push('(');
            case "[" -> brackets.push(previous.equals("array") || (isIn('a') && !followsOperand()) ? 'a' : 's');
            case ")", "]" -> brackets.poll();
            // A body's own statements end in semicolons, and it ends with the END that follows one.
            case "trigger" ->
                inBody |= !postgres && creates && (previous.equals("create") || previous.startsWith("temp"));
            case "atomic" -> inBody |= postgres && creates && previous.equals("begin");
            case "end" -> inBody &= !previous.equals(";") && !previous.equals("atomic");
            case "set_config", "temp", "temporary", "pg_advisory_lock" -> changesSettings = true;
            default -> {}
        }
        previous = token;
    }

    private void endStatement() {
        if (opening.isEmpty()) {
            return;
        }
        String verb = opening.get(0);
        boolean toSavepoint = verb.equals("rollback") && opening.contains("to");
        boolean prepares = verb.equals("prepare") && opening.contains("transaction");
        if ((TRANSACTION_VERBS.contains(verb) && !toSavepoint) || prepares) {
            throw refused(verb.toUpperCase(Locale.ROOT)
                    + " is not allowed, since Pumphouse commits the statements together with their receipt; remove it");
        }
        boolean plain = SqlStatement.QUERIES.contains(verb) || SqlStatement.CHANGES.contains(verb);
        statements.add(new SqlStatement(jdbc.toString(), List.copyOf(parameters), verb, plain && !changesSettings));
        jdbc.setLength(0);
        parameters.clear();
        opening.clear();
        previous = "";
        changesSettings = false;
    }

    private boolean isSlice() {
        return isIn('s') && (previous.equals("[") || followsOperand());
    }

    private boolean isIn(char bracket) {
        return !brackets.isEmpty() && brackets.getFirst() == bracket;
    }

    private boolean followsOperand() {
        return isWordPart(previous.charAt(0)) || "')]".contains(previous);
    }

    private void skipQuoted(char quote, boolean hasBackslashEscapes) {
        for (at++; at < text.length(); at++) {
            char character = text.charAt(at);
            boolean doubled = character == quote && at + 1 < text.length() && text.charAt(at + 1) == quote;
            if (doubled || (hasBackslashEscapes && character == '\\')) {
                at++;
            } else if (character == quote) {
                at++;
                return;
            }
        }
        throw refused("a quote is never closed; add the closing " + quote);
    }

    private boolean skipDollarQuoted() {
        Matcher tag = DOLLAR_QUOTE.matcher(text).region(at, text.length());
        if (!tag.lookingAt()) {
            return false;
        }
        at = tag.end();
        skipPast(tag.group());
        return true;
    }

    private void skipPast(String closing) {
        int found = text.indexOf(closing, at);
        if (found < 0) {
            throw refused("a quote is never closed; add the closing " + closing);
        }
        at = found + closing.length();
    }

    private void skipWord() {
        while (at < text.length() && isWordPart(text.charAt(at))) {
            at++;
        }
    }

    private boolean startsName(int index) {
        return index < text.length() && (Character.isLetter(text.charAt(index)) || text.charAt(index) == '_');
    }

    private static boolean isWordPart(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }

    private PumphouseException refused(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, sql.location(), problem);
    }
}
