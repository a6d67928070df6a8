package io.pumphouse.routes.drop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A part of a path that sets a parameter.
 *
 * @param needsConverting whether it has a format that the parameter does not know
 */
record Capture(String name, ColumnDeclaration declaration, boolean needsConverting) {
    private static final Pattern FORMAT_PART = Pattern.compile("'([^']*)'|([A-Za-z])\\2*|.");

    static Capture of(String name, @Nullable String format, List<TriggerScope.Parameter> parameters) {
        Map<String, ColumnDeclaration> declared = new LinkedHashMap<>();
        parameters.stream()
                .filter(parameter -> !parameter.isFile())
                .forEach(parameter -> declared.put(parameter.name(), parameter.declaration()));
        ColumnDeclaration own = declared.get(name);
        if (own == null) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_VARIABLE,
                    null,
                    "{" + name + "} is no parameter that a name can set; "
                            + Names.nearest(name, declared.keySet())
                                    .map(near -> "did you mean '" + near + "'?")
                                    .orElse("declare it under 'parameters', or write * instead"));
        }
        if (own.format() != null) {
            if (format != null && !format.equals(own.format())) {
                throw DropTrigger.bad(
                        "{" + name + ":" + format + "} differs from the parameter's 'format'; keep one of the two");
            }
            return new Capture(name, own, false);
        }
        if (format == null) {
            return new Capture(name, own, false);
        }
        DataType type = requireNonNull(own.type());
        if (type.kind() != DataType.Kind.DATE && !type.kind().hasTimeOfDay()) {
            throw DropTrigger.bad(
                    "{" + name + ":" + format + "} is a date, but the parameter is " + type + "; give it 'type: date'");
        }
        ColumnDeclaration declaration = new ColumnDeclaration(type, format, null, List.of(), List.of(), false, false);
        Conversions.parse(null, declaration);
        return new Capture(name, declaration, true);
    }

    /** Has no group of its own. */
    String regex() {
        if (declaration.format() == null) {
            return "[^/]+?";
        }
        StringBuilder regex = new StringBuilder();
        for (Matcher part = FORMAT_PART.matcher(declaration.format()); part.find(); ) {
            regex.append(
                    part.group(2) == null
                            ? Pattern.quote(requireNonNullElse(part.group(1), part.group()))
                            : field(part.group()));
        }
        return regex.toString();
    }

    private static String field(String letters) {
        if (letters.matches("M{3,}|E+|a")) {
            return "\\p{L}+";
        }
        if (letters.matches("[XxZ]+")) {
            return "(?:Z|[-+][\\d:]+)";
        }
        return letters.length() == 1 ? "\\d{1,4}" : "\\d{" + letters.length() + "}";
    }

    /** The text as a message would give it, so dates as ISO. */
    String value(String text) {
        try {
            return needsConverting
                    ? requireNonNull(Conversions.parse(text, declaration).text())
                    : text;
        } catch (PumphouseException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_PARAMETER,
                    null,
                    RowErrors.quote(text) + " is no valid {" + name + ":" + declaration.format()
                            + "}; rename the file, and drop it again",
                    e);
        }
    }
}
