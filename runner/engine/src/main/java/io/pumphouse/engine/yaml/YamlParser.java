package io.pumphouse.engine.yaml;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Reads YAML 1.2. Its errors never quote a line, which might hold a password. */
public final class YamlParser {
    public static final int MOST_BYTES = 3_000_000;
    // Aliases count each time that they are used, which bounds a file that expands without end.
    private static final int MOST_VALUES = 500_000;
    private static final int MOST_DEPTH = 100;
    private static final String QUOTE_IT = "put the whole value in quotes";

    private final String file;
    private final List<String> lines;
    private int values;

    private YamlParser(String file, String text) {
        this.lines = text.lines().toList();
        this.file = file;
    }

    /** The text of a YAML file. {@code shownName} is what messages call it. */
    public static String readText(Path path, String shownName) {
        Location location = Location.named(shownName);
        try (InputStream in = Files.newInputStream(path)) {
            if (Files.size(path) > MOST_BYTES) {
                throw new PumphouseException(ErrorCode.LIMIT_EXCEEDED, location, "the file is over 3 MB; split it");
            }
            StringWriter text = new StringWriter();
            new YamlUnicodeReader(in).transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_YAML, location, "the file is not UTF-8 text; save it as UTF-8", e);
        } catch (IOException e) {
            throw new PumphouseException(ErrorCode.BAD_YAML, location, "the file cannot be read: " + e, e);
        }
    }

    public static Yaml parse(String text, String file) {
        YamlParser parser = new YamlParser(file, text);
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setMaxAliasesForCollections(MOST_VALUES)
                .setBufferSize(text.length() + 1)
                .build();
        try {
            return new Compose(settings)
                    .composeString(text)
                    .map(node -> parser.convert(node, 0))
                    .orElseGet(() -> new Yaml.Scalar("", false, new Location.InText(file, 1, 1)));
        } catch (MarkedYamlEngineException e) {
            throw parser.explain(e, text);
        } catch (ReaderException e) {
            int end = text.offsetByCodePoints(0, Math.min(e.getPosition(), text.codePointCount(0, text.length())));
            throw new PumphouseException(
                    ErrorCode.BAD_YAML,
                    parser.at(text, end),
                    String.format("YAML does not allow the character U+%04X; delete it", e.getCodePoint()));
        } catch (YamlEngineException | StackOverflowError e) {
            throw new PumphouseException(
                    ErrorCode.BAD_YAML,
                    Location.named(file),
                    "not YAML that can be read: " + requireNonNullElse(e.getMessage(), "it is nested too deeply"));
        }
    }

    private Yaml convert(Node node, int depth) {
        Location.InText location = locate(node.getStartMark());
        if (++values > MOST_VALUES || depth > MOST_DEPTH) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    location,
                    "the file has over " + MOST_VALUES + " values or " + MOST_DEPTH
                            + " levels; use fewer aliases, or split it");
        }
        if (!node.getTag().getValue().startsWith(Tag.PREFIX)) {
            throw new PumphouseException(ErrorCode.BAD_YAML, location, "YAML takes a leading ! for a tag; " + QUOTE_IT);
        }
        if (node instanceof ScalarNode scalar && scalar.getScalarStyle() == ScalarStyle.LITERAL) {
            return new Yaml.Scalar(scalar.getValue(), true, blockStart(location));
        }
        if (node instanceof ScalarNode scalar) {
            return new Yaml.Scalar(scalar.getValue(), scalar.getScalarStyle() != ScalarStyle.PLAIN, location);
        }
        if (node instanceof SequenceNode sequence) {
            return new Yaml.Sequence(
                    sequence.getValue().stream()
                            .map(item -> convert(item, depth + 1))
                            .toList(),
                    location);
        }
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : ((MappingNode) node).getValue()) {
            Yaml written = convert(tuple.getKeyNode(), depth + 1);
            if (!(written instanceof Yaml.Scalar key)) {
                throw new PumphouseException(
                        ErrorCode.BAD_YAML, written.location(), "a key must be plain text; put it in quotes");
            }
            Yaml.Entry earlier = entries.put(key.text(), new Yaml.Entry(key, convert(tuple.getValueNode(), depth + 1)));
            if (earlier != null) {
                throw new PumphouseException(
                        ErrorCode.BAD_YAML,
                        key.location(),
                        "'" + key.text() + "' is already set on line "
                                + earlier.key().location().line() + "; keep one");
            }
        }
        return new Yaml.Mapping(entries, location);
    }

    /** A block's text starts on the line below its bar. This is the place just before it, as a quote's would be. */
    private Location.InText blockStart(Location.InText bar) {
        String first = bar.line() < lines.size() ? lines.get(bar.line()) : "";
        return new Location.InText(
                file, bar.line() + 1, first.length() - first.stripLeading().length());
    }

    private Location.InText locate(Optional<Mark> mark) {
        return new Location.InText(
                file,
                mark.map(Mark::getLine).orElse(0) + 1,
                mark.map(Mark::getColumn).orElse(0) + 1);
    }

    private Location.InText at(String text, int index) {
        int line = (int) text.substring(0, index)
                        .chars()
                        .filter(character -> character == '\n')
                        .count()
                + 1;
        return new Location.InText(file, line, index - text.lastIndexOf('\n', index - 1));
    }

    private PumphouseException explain(MarkedYamlEngineException e, String text) {
        String problem = e.getProblem();
        boolean neverClosed =
                problem.contains("end of stream") || problem.contains("stream end") || problem.contains("expected ':'");
        Location.InText location =
                locate(neverClosed && e.getContextMark().isPresent() ? e.getContextMark() : e.getProblemMark());
        String line = text.lines().skip(location.line() - 1L).findFirst().orElse("");
        // A no-break space after a colon joins the next line to this one, so the parser stumbles there.
        Matcher noBreak = Pattern.compile("(?m)^[\\w -]*:?\u00A0").matcher(text);
        if (noBreak.find()) {
            return new PumphouseException(
                    ErrorCode.BAD_YAML, at(text, noBreak.end() - 1), "this is a no-break space; type a plain one");
        }
        String before = line.substring(0, Math.min(line.length(), location.column() - 1));
        return new PumphouseException(
                ErrorCode.BAD_YAML, location, advice(problem, before, line.substring(before.length())));
    }

    /** Expressions use characters that YAML claims, so most slips are a missing pair of quotes. */
    private static String advice(String problem, String before, String rest) {
        if (rest.startsWith("\t")) {
            return "YAML does not allow a tab here; indent with spaces";
        }
        if (rest.startsWith("```")) {
            return "this line is Markdown, not YAML; delete it";
        }
        if (rest.startsWith("@") || rest.startsWith("`") || rest.startsWith("%") || rest.startsWith("*")) {
            return "a value cannot start with " + rest.charAt(0) + " in YAML; " + QUOTE_IT;
        }
        if (before.endsWith("$") && rest.startsWith("{")) {
            return "inside { } or [ ], YAML claims the braces of ${...}; " + QUOTE_IT;
        }
        if (problem.contains("mapping values are not allowed")) {
            return "YAML takes ': ' for the start of a key; " + QUOTE_IT + ", or line the key up with its neighbours";
        }
        if (problem.contains("escape")) {
            return "in double quotes YAML takes \\ for an escape; double it, or use single quotes";
        }
        if (problem.contains("another document")) {
            return "a second YAML document starts here; keep one to a file";
        }
        if (before.matches(".*: +([\"'\\[!].*)")) {
            return "YAML claims the quote, [ or ! that this value starts with; " + QUOTE_IT;
        }
        return "not valid YAML (" + problem
                + "); check the indentation, and quote any value that holds [ ] { } , or ': '";
    }
}
