package io.pumphouse.console;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.engine.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** Reads a request's query and body. Javalin's own readers pass over bad escapes and hold bodies in memory. */
public final class RequestReader {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final Set<String> UNENCODED = Set.of("identity", "binary", "8bit", "7bit");

    private interface BlockSink {
        void accept(ByteBuffer block) throws IOException;
    }

    private RequestReader() {}

    public static Map<String, String> query(Context context) {
        String query = requireNonNullElse(context.queryString(), "");
        Fields fields = new Fields(true);
        try {
            UrlEncoded.decodeUtf8To(query, 0, query.length(), fields);
        } catch (RuntimeException malformed) {
            throw badQuery();
        }
        // Jetty has already put this in place of unescaped bytes that are not UTF-8.
        if (query.contains("\uFFFD")) {
            throw badQuery();
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (Fields.Field field : fields) {
            if (field.hasMultipleValues()) {
                throw Submission.givenTwice(field.getName());
            }
            values.put(field.getName(), field.getValue());
        }
        return values;
    }

    /** A body is a form if its type says so, else a file if it has a name, else JSON. */
    public static void readBody(Context context, @Nullable String fileName, Submission submission) throws IOException {
        refuseEncoded(Header.CONTENT_ENCODING, context.header(Header.CONTENT_ENCODING));
        submission.checkFileBytes(context.req().getContentLengthLong());
        String type = requireNonNullElse(context.header(Header.CONTENT_TYPE), "");
        String name = fileName == null ? nameIn(context.header(Header.CONTENT_DISPOSITION)) : fileName;
        if (type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            FormReader form = new FormReader(type, fileName, submission);
            stream(context, form::read);
            form.finish();
        } else if (name != null) {
            submission.startFile(name, null);
            stream(context, submission::appendToFile);
        } else {
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            stream(context, block -> {
                json.writeBytes(BufferUtil.toArray(block));
                Submission.checkParameterBytes(json.size());
            });
            readJson(text(json), submission);
        }
    }

    static void refuseEncoded(String name, @Nullable String value) {
        if (value != null && !UNENCODED.contains(value.toLowerCase(Locale.ROOT))) {
            throw HttpProblem.badMessage(
                    "the " + name + " " + RowErrors.quote(value) + " is not read; send the bytes as they are");
        }
    }

    private static HttpProblem badQuery() {
        return HttpProblem.badMessage("the query is not percent-encoded UTF-8; write % as %25, and é as %C3%A9");
    }

    static String text(ByteArrayOutputStream bytes) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
        } catch (CharacterCodingException malformed) {
            throw HttpProblem.badMessage(
                    "the parameters are not UTF-8 text; send them as UTF-8 or, if this is a file, give its name");
        }
    }

    private static void readJson(String body, Submission submission) {
        String text = body.startsWith("\uFEFF") ? body.substring(1) : body;
        if (text.isBlank()) {
            return;
        }
        try {
            Json json = Json.parse(text);
            json.texts().forEach((name, value) -> {
                if (!json.isScalar(name)) {
                    throw HttpProblem.badMessage(
                            RowErrors.quote(name) + " is a list or an object; give a single value");
                }
                submission.set(name, value);
            });
        } catch (IllegalArgumentException malformed) {
            throw HttpProblem.badMessage("the body is not a JSON object (" + malformed.getMessage()
                    + "); send {\"name\": \"value\"} or, if this is a file, add ?fileName=NAME");
        }
    }

    /** Jetty reads this header, with its quoting and {@code filename*}, only as that of a form's part. */
    private static @Nullable String nameIn(@Nullable String disposition) {
        if (disposition == null) {
            return null;
        }
        if (!US_ASCII.newEncoder().canEncode(disposition)) {
            throw HttpProblem.badMessage("the Content-Disposition is not ASCII; name the file with ?fileName=NAME");
        }
        MultiPart.AbstractPartsListener header = new MultiPart.AbstractPartsListener() {
            @Override
            public void onPart(String name, String fileName, HttpFields headers) {}
        };
        try {
            header.onPartHeader(Header.CONTENT_DISPOSITION, disposition);
        } catch (RuntimeException malformed) {
            throw HttpProblem.badMessage("the Content-Disposition cannot be read; name the file with ?fileName=NAME");
        }
        return header.getFileName();
    }

    private static void stream(Context context, BlockSink sink) throws IOException {
        InputStream body = context.req().getInputStream();
        byte[] block = new byte[BLOCK_BYTES];
        for (int count = read(body, block); count >= 0; count = read(body, block)) {
            sink.accept(ByteBuffer.wrap(block, 0, count));
        }
    }

    // Apart from the writing, whose failure is the worker's fault and not the sender's.
    private static int read(InputStream body, byte[] block) {
        try {
            return body.read(block);
        } catch (IOException | RuntimeException cutShort) {
            throw HttpProblem.badMessage("the body stopped before its end, so nothing was posted; send it again");
        }
    }
}
