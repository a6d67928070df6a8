package io.pumphouse.files.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.records.TextInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** One JSON value, or several one after another. An array directly inside a list is a row of unnamed columns. */
final class JsonDocument implements Document {
    private static final int LARGEST_EXPONENT = 400;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_DEPTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final LocalFile file;
    private final TextInput input;
    private final JsonParser parser;
    private final boolean lines;
    /** For each depth, the name of the list that is open there, or null for an object or a row. */
    private final @Nullable String[] listNames = new String[MOST_DEPTH + 2];

    private int depth;
    private String name = "";
    private JsonToken token = JsonToken.NOT_AVAILABLE;
    private boolean started;
    private boolean isInScalar;

    /** With {@code lines}, every outermost value is a record, even if it is the only one. */
    JsonDocument(LocalFile file, @Nullable Charset encoding, boolean lines) throws IOException {
        this.file = file;
        this.lines = lines;
        input = new TextInput(file, encoding);
        parser = FACTORY.createParser(ObjectReadContext.empty(), input);
    }

    /** Whether text that starts with a bracket goes on as JSON does, and not as a heading such as [id],[name]. */
    static boolean startsWithValue(String text) {
        try (JsonParser start = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            start.nextToken();
            start.skipChildren();
            String rest = text.substring((int) start.currentLocation().getCharOffset());
            return rest.isBlank() || rest.matches("(?s)(,? *[\r\n]\\s*| *)[\\[{].*");
        } catch (JacksonException e) {
            // Faulty JSON is still JSON, and so is a value that goes on past the text.
            boolean ranOut = text.length() > 1000
                    && e.getLocation() != null
                    && e.getLocation().getCharOffset() > 1000;
            return ranOut
                    || text.matches("(?s)[\\[\\s]*\\{\\s*(\"[^\"]*\"|'[^']*')\\s*:.*|\\[[\\[\\s]*(\\{.*|[\r\n].*)?");
        }
    }

    @Override
    public Step next() throws IOException {
        if (isInScalar) {
            isInScalar = false;
            return Step.CLOSE;
        }
        if (lines && !started) {
            started = true;
            return Step.LIST;
        }
        try {
            return step();
        } catch (JacksonException e) {
            throw failure(e);
        }
    }

    private Step step() {
        while (true) {
            input.startToken();
            JsonToken next = parser.nextToken();
            if (next == null) {
                return Step.END;
            }
            token = next;
            if (token.isStructEnd()) {
                if (listNames[depth--] == null) {
                    return Step.CLOSE;
                }
            } else if (token != JsonToken.PROPERTY_NAME) {
                return open();
            }
        }
    }

    private Step open() {
        String list = listNames[depth];
        boolean isItem = list != null || (depth == 0 && lines);
        if (depth == 0) {
            name = "";
            if (started && !lines && token == JsonToken.START_ARRAY) {
                throw fault(
                        ErrorCode.AMBIGUOUS_LAYOUT,
                        "a list follows another value; if each line is a record, set 'format' to jsonl");
            }
            started = true;
        } else if (list != null) {
            name = list;
        } else {
            TokenStreamContext context =
                    token.isStructStart() ? parser.streamReadContext().getParent() : parser.streamReadContext();
            name = context.inArray() ? "column" + (context.getCurrentIndex() + 1) : context.currentName();
        }
        isInScalar = !token.isStructStart();
        if (isInScalar) {
            return Step.OPEN;
        }
        boolean isList = token == JsonToken.START_ARRAY && !isItem;
        listNames[++depth] = isList ? name : null;
        return isList ? Step.LIST : Step.OPEN;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String wholeList() throws IOException {
        StringBuilder json = new StringBuilder("[");
        try {
            for (int open = 1; open > 0; ) {
                JsonToken before = token;
                token = requireNonNull(parser.nextToken());
                open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (!token.isStructEnd() && !before.isStructStart()) {
                    json.append(before == JsonToken.PROPERTY_NAME ? ':' : ',');
                }
                if (token == JsonToken.PROPERTY_NAME || token == JsonToken.VALUE_STRING) {
                    JsonText.quote(string(), json);
                } else {
                    json.append(parser.getString());
                }
            }
        } catch (JacksonException e) {
            throw failure(e);
        }
        depth--;
        return json.toString();
    }

    @Override
    public boolean isNull() {
        return token == JsonToken.VALUE_NULL;
    }

    @Override
    public boolean hasValue() {
        return token.isScalarValue() && !isNull();
    }

    @Override
    public @Nullable String value() throws IOException {
        try {
            return !hasValue() ? null : kind() == CellKind.NUMBER ? number() : string();
        } catch (JacksonException e) {
            throw failure(e);
        }
    }

    private String string() {
        String text = parser.getString();
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !UTF_8.newEncoder().canEncode(text)) {
                throw fault(ErrorCode.BAD_ENCODING, "a \\u escape is half of a character; mend the text");
            } else if (Character.isSurrogate(text.charAt(i))) {
                break;
            }
        }
        return text;
    }

    private String number() {
        String text = parser.getString();
        boolean isPlain = token == JsonToken.VALUE_NUMBER_INT
                ? !text.equals("-0")
                : !text.endsWith("0") && text.indexOf('e') < 0 && text.indexOf('E') < 0;
        if (isPlain) {
            return text;
        }
        int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
        if (exponent >= 0 && Math.abs(Double.parseDouble(text.substring(exponent + 1))) > LARGEST_EXPONENT) {
            throw fault(
                    ErrorCode.LIMIT_EXCEEDED,
                    RowErrors.quote(text) + " has an exponent past " + LARGEST_EXPONENT + "; send it as text");
        }
        return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }

    @Override
    public CellKind kind() {
        return token.isNumeric() && !parser.isNaN()
                ? CellKind.NUMBER
                : token.isBoolean() ? CellKind.BOOLEAN : CellKind.TEXT;
    }

    private PumphouseException failure(JacksonException cause) throws IOException {
        if (cause instanceof JacksonIOException broken) {
            throw broken.getCause();
        }
        if (cause instanceof StreamConstraintsException) {
            return depth >= MOST_DEPTH
                    ? Document.tooDeep(place())
                    : fault(ErrorCode.LIMIT_EXCEEDED, "a number or name is longer than the limit; shorten it");
        }
        // What follows the first clause is about the parser's own settings.
        String reason =
                cause.getOriginalMessage().split(": (was )?expect|: enable| \\(start marker| \\(for |\n", -1)[0];
        return fault(
                ErrorCode.UNREADABLE_FILE,
                "the JSON is cut short or faulty (" + reason + "); mend it, or send it again");
    }

    private PumphouseException fault(ErrorCode code, String problem) {
        return new PumphouseException(code, place(), problem);
    }

    private Location place() {
        TokenStreamLocation at = parser.currentLocation();
        return new Location.InText(file.name(), at.getLineNr(), at.getColumnNr());
    }

    @Override
    public boolean isXml() {
        return false;
    }

    @Override
    public double progress() {
        return input.progress();
    }

    @Override
    public void close() throws IOException {
        parser.close();
        input.close();
    }
}
