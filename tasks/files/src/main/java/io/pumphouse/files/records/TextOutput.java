package io.pumphouse.files.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.files.InputFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A text file that is put together as UTF-8, and saved in its own encoding a few whole rows at a time. */
public final class TextOutput implements AutoCloseable {
    private static final int FLUSH_BYTES = 64 * 1024;

    private final LocalFile file;
    private final OutputStream output;
    private final @Nullable Writer encoded;
    private final byte[] lineEnd;
    private byte[] buffer = new byte[4096];
    private int used;

    public TextOutput(LocalFile file, WriteOptions options) {
        this.file = file;
        Charset encoding = requireNonNullElse(options.encoding(), UTF_8);
        lineEnd = options.lineEnd().text().getBytes(UTF_8);
        put(mark(file, options));
        try {
            output = Files.newOutputStream(file.path());
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
        encoded = encoding.equals(UTF_8) ? null : new OutputStreamWriter(output, encoding);
    }

    /** The byte order mark, if one is to be added. */
    public static byte[] mark(LocalFile file, WriteOptions options) {
        Charset encoding = requireNonNullElse(options.encoding(), UTF_8);
        if (options.byteOrderMark() && !encoding.name().startsWith("UTF-")) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING, file, encoding + " has no byte order mark; leave 'byteOrderMark' out");
        }
        // Java's UTF-16 writes its own.
        return (options.byteOrderMark() && !encoding.name().equals("UTF-16") ? "\uFEFF" : "").getBytes(UTF_8);
    }

    public static void requireLineEnds(LocalFile file, WriteOptions options) {
        if (options.lineEnd() == WriteOptions.LineEnd.NONE) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING, file, "only fixed-width text can do without line ends; change 'lineEnd'");
        }
    }

    public void put(byte[] bytes) {
        put(bytes, 0, bytes.length);
    }

    public void put(byte[] bytes, int from, int to) {
        reserve(to - from);
        System.arraycopy(bytes, from, buffer, used, to - from);
        used += to - from;
    }

    public void repeat(char ascii, int count) {
        reserve(count);
        Arrays.fill(buffer, used, used + count, (byte) ascii);
        used += count;
    }

    /** {@code escapes} holds, for each ASCII character, what replaces it, or null. */
    public void putEscaped(BytesVector texts, int row, byte[] @Nullable [] escapes) {
        byte[] data = texts.data();
        int from = texts.start(row);
        for (int at = from; at < texts.end(row); at++) {
            byte[] escape = data[at] < 0 ? null : escapes[data[at]];
            if (escape != null) {
                put(data, from, at);
                put(escape);
                from = at + 1;
            }
        }
        put(data, from, texts.end(row));
    }

    private void reserve(int count) {
        if (buffer.length - used < count) {
            buffer = Arrays.copyOf(buffer, 2 * used + count);
        }
    }

    public void endLine() {
        put(lineEnd);
        if (used >= FLUSH_BYTES) {
            flush();
        }
    }

    private void flush() {
        try {
            if (encoded == null) {
                output.write(buffer, 0, used);
            } else {
                encoded.write(new String(buffer, 0, used, UTF_8));
            }
            used = 0;
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }

    public void finish() {
        flush();
        close();
    }

    @Override
    public void close() {
        try {
            (encoded == null ? output : encoded).close();
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }
}
