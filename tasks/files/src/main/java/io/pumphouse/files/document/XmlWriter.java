package io.pumphouse.files.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.TextOutput;
import io.pumphouse.files.records.Writing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes an element for each row, and in it one for each column. Null is marked xsi:nil, so that it is not empty text. */
final class XmlWriter implements RowWriter {
    private static final byte[] @Nullable [] ESCAPES = new byte[128][];
    private static final String INSTANCE = " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"";

    static {
        // A parser would turn a bare carriage return into a line feed.
        Map.of('<', "&lt;", '>', "&gt;", '&', "&amp;", '\r', "&#13;")
                .forEach((character, escape) -> ESCAPES[character] = escape.getBytes(UTF_8));
    }

    private final List<Tags> wrappers;
    private final Tags record;
    private final List<Tags> columns;

    private final TextOutput output;

    @SuppressWarnings("ArrayRecordComponent")
    private record Tags(String name, byte[] start, byte[] end, byte[] nil) {
        static Tags of(String plain) {
            String name = XmlNames.encode(plain);
            return new Tags(
                    name,
                    ("<" + name + ">").getBytes(UTF_8),
                    ("</" + name + ">").getBytes(UTF_8),
                    ("<" + name + " xsi:nil=\"true\"/>").getBytes(UTF_8));
        }
    }

    XmlWriter(LocalFile file, Schema schema, WriteOptions options) {
        TextOutput.requireLineEnds(file, options);
        Writing.checkDistinct(file, schema, Function.identity());
        List<Tags> path = Arrays.stream(
                        requireNonNullElse(options.records(), "/rows/row").split("/", -1))
                .filter(step -> !step.isEmpty())
                .map(Tags::of)
                .toList();
        if (path.size() < 2 || schema.names().contains("")) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING,
                    file,
                    path.size() < 2
                            ? "'records' must name a root and a row; write it as /orders/order"
                            : "a column has no name; give it one with 'names'");
        }
        wrappers = path.subList(0, path.size() - 1);
        record = path.get(path.size() - 1);
        columns = schema.names().stream().map(Tags::of).toList();

        output = new TextOutput(file, options);
        output.put("<?xml version=\"1.0\" encoding=\"UTF-8\"?>".getBytes(UTF_8));
        output.endLine();
        output.put(("<" + wrappers.get(0).name() + INSTANCE + ">").getBytes(UTF_8));
        wrappers.stream().skip(1).forEach(wrapper -> output.put(wrapper.start()));
        output.endLine();
    }

    @Override
    public void write(Batch batch) {
        List<BytesVector> vectors = Writing.texts(batch.vectors());
        for (int row = 0; row < batch.size(); row++) {
            output.put(record.start());
            for (int i = 0; i < vectors.size(); i++) {
                BytesVector texts = vectors.get(i);
                Tags tags = columns.get(i);
                if (texts.isNull(row)) {
                    output.put(tags.nil());
                    continue;
                }
                output.put(tags.start());
                output.putEscaped(texts, row, ESCAPES);
                output.put(tags.end());
            }
            output.put(record.end());
            output.endLine();
        }
    }

    @Override
    public void check(Batch batch, RowErrors errors) {
        for (int i = 0; i < columns.size(); i++) {
            if (batch.vector(i) instanceof BytesVector texts && Writing.isFreeText(texts)) {
                for (int row = 0; row < batch.size(); row++) {
                    if (!texts.isNull(row) && !isLegal(texts.data(), texts.start(row), texts.end(row))) {
                        Writing.refuse(
                                errors,
                                ErrorCode.BAD_VALUE,
                                batch,
                                row,
                                i,
                                "has a character that XML cannot hold; remove it");
                    }
                }
            }
        }
    }

    /** XML lacks most control characters, and U+FFFE and U+FFFF. */
    private static boolean isLegal(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            int next = text[at] & 0xFF;
            if ((next < ' ' && next != '\t' && next != '\n' && next != '\r')
                    || (next == 0xEF && text[at + 1] == (byte) 0xBF && (text[at + 2] & 0xFF) >= 0xBE)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void finish() {
        for (int i = wrappers.size() - 1; i >= 0; i--) {
            output.put(wrappers.get(i).end());
        }
        output.endLine();
        output.finish();
    }

    @Override
    public void close() {
        output.close();
    }
}
