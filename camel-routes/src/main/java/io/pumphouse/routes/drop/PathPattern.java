package io.pumphouse.routes.drop;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.settings.Name;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths that a trigger loads, and the parameters that they set. Letter case does not matter. */
final class PathPattern {
    private static final Pattern TOKEN =
            Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|\\{([^{}:]*)(?::([^{}]*))?}|[^*?{}]+|.");

    private final String text;
    private final Pattern regex;
    private final List<Capture> captures;
    private final List<TriggerScope.Parameter> parameters;

    private PathPattern(String text, Pattern regex, List<Capture> captures, List<TriggerScope.Parameter> parameters) {
        this.text = text;
        this.regex = regex;
        this.captures = captures;
        this.parameters = parameters;
    }

    static PathPattern parse(Name written, List<TriggerScope.Parameter> parameters) {
        try {
            checkPath(written.text());
            return compile(written.text(), parameters);
        } catch (PumphouseException e) {
            throw e.orAt(written.location());
        }
    }

    private static void checkPath(String text) {
        List<String> names = List.of(text.split("/", -1));
        if (names.contains("") || names.contains(".") || names.contains("..") || text.contains("\\")) {
            throw DropTrigger.bad(
                    "the pattern is not a path inside the connection's folder; write it as in \"sales/*.csv\"");
        }
        if (names.size() > 1 && SkippedNames.isOwnFolder(names.get(0))) {
            throw DropTrigger.bad("'" + names.get(0) + "/' is where drops are moved to; watch another folder");
        }
        if (SkippedNames.isUnfinished(text) || names.stream().anyMatch(SkippedNames::isHidden)) {
            throw DropTrigger.bad(
                    "hidden and temporary names are never loaded; give the name that a finished file has");
        }
    }

    private static PathPattern compile(String text, List<TriggerScope.Parameter> parameters) {
        StringBuilder regex = new StringBuilder();
        Map<String, Capture> captures = new LinkedHashMap<>();
        for (Matcher token = TOKEN.matcher(composed(text)); token.find(); ) {
            if (token.group(1) == null) {
                regex.append(regexOf(token.group()));
                continue;
            }
            Capture capture = Capture.of(token.group(1), token.group(2), parameters);
            if (captures.put(capture.name(), capture) != null) {
                throw DropTrigger.bad("the pattern captures '" + capture.name() + "' twice; write * for one of them");
            }
            regex.append('(').append(capture.regex()).append(')');
        }
        int flags = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL;
        return new PathPattern(
                text, Pattern.compile(regex.toString(), flags), List.copyOf(captures.values()), parameters);
    }

    private static String regexOf(String token) {
        return switch (token) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{", "}" ->
                throw DropTrigger.bad(
                        "the pattern has a '" + token + "' without its partner; write a capture as {name}");
            default -> Pattern.quote(token);
        };
    }

    /** The pattern as it was written when a file was claimed. */
    PathPattern asWritten(String earlier) {
        return earlier.equals(text) ? this : compile(earlier, parameters);
    }

    boolean captures(String parameter) {
        return captures.stream().anyMatch(capture -> capture.name().equals(parameter));
    }

    boolean matches(String path) {
        return regex.matcher(composed(path)).matches();
    }

    /** Whether any path under the folder could match. */
    boolean reachesInto(String folder) {
        Matcher start = regex.matcher(composed(folder) + "/");
        return start.matches() || start.hitEnd();
    }

    /** The parameters that a matching path sets. */
    Map<String, String> values(String path) {
        Map<String, String> values = new HashMap<>();
        Matcher match = regex.matcher(composed(path));
        if (!match.matches()) {
            throw DropTrigger.bad(
                    "the pattern has changed to " + text + "; name the file like that, and drop it again");
        }
        for (int index = 0; index < captures.size(); index++) {
            values.put(captures.get(index).name(), captures.get(index).value(match.group(index + 1)));
        }
        return values;
    }

    /** A Mac sends an accent apart from its letter. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    @Override
    public String toString() {
        return text;
    }
}
