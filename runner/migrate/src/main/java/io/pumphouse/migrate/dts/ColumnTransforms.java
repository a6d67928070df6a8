package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.dts.Columns.Column;
import io.pumphouse.migrate.vb.Formulas;
import io.pumphouse.migrate.vb.Subtype;
import io.pumphouse.migrate.vb.Untranslatable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DTS's built-in transformations of one column, as expressions. */
final class ColumnTransforms {
    private static final Pattern DATE_PIECE = Pattern.compile("d{3,4}|tt|f+|[yMdhHms]+|([A-Za-z])");

    private ColumnTransforms() {}

    static String expression(String kind, Part options, Column from, Column to) {
        String column = Formulas.column(from.name());
        return switch (kind) {
            case "copy" -> column;
            case "upperstring" -> "UPPER(" + column + ")";
            case "lowerstring" -> "LOWER(" + column + ")";
            case "trimstring" -> trimmed(column, options);
            case "midstring" -> {
                int count = options.number("CharacterCount");
                String length = count > 0 ? Integer.toString(count) : "LEN(" + column + ")";
                int start = Math.max(1, options.number("CharacterStart"));
                yield trimmed("SUBSTRING(" + column + ", " + start + ", " + length + ")", options);
            }
            case "datetimestring" -> {
                String moment = from.subtype() == Subtype.TEXT
                        ? "PARSETIMESTAMP(" + column + ", " + format(options.text("InputFormat"), true) + ")"
                        : column;
                yield to.subtype() == Subtype.TEXT
                        ? "FORMAT(" + moment + ", " + format(options.text("OutputFormat"), false) + ")"
                        : moment;
            }
            default ->
                throw new Untranslatable("its " + kind + " transformation has no conversion; write its nodes by hand");
        };
    }

    private static String trimmed(String text, Part options) {
        boolean leading = options.flag("TrimLeadingWhiteSpace");
        boolean trailing = options.flag("TrimTrailingWhiteSpace");
        String result = wrap(leading && trailing, "STRIP", text);
        result = wrap(leading != trailing, leading ? "LSTRIP" : "RSTRIP", result);
        result = wrap(options.flag("TrimEmbeddedWhiteSpace"), "STRIPINNER", result);
        return wrap(options.flag("UpperCaseString"), "UPPER", wrap(options.flag("LowerCaseString"), "LOWER", result));
    }

    private static String wrap(boolean wanted, String function, String text) {
        return wanted ? function + "(" + text + ")" : text;
    }

    private static String format(String format, boolean read) {
        if (read && format.matches("[^y]*yy[^y]*")) {
            throw new Untranslatable("it reads years of two digits; say in a derive which century they are in");
        }
        return Formulas.text(DATE_PIECE.matcher(format).replaceAll(found -> {
            String piece = found.group();
            return Matcher.quoteReplacement(
                    found.group(1) != null
                            ? "'" + piece + "'"
                            : piece.replace("dddd", "EEEE")
                                    .replace("ddd", "EEE")
                                    .replace("tt", "a")
                                    .replace('f', 'S'));
        }));
    }
}
