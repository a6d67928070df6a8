package io.pumphouse.files.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Cells;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A stretch of a text file as UTF-8. Each stretch is a new array, since batches keep pointing into the old one. */
final class TextWindow implements AutoCloseable {
    private final LocalFile file;
    private final long size;
    private final int bufferBytes;
    private final FileInputStream raw;
    private InputStream input;
    private Charset encoding = UTF_8;

    private byte[] data = {};
    private int position;
    private int limit;
    private boolean isLast;

    TextWindow(LocalFile file, int bufferBytes) {
        this.file = file;
        this.size = InputFiles.size(file);
        this.bufferBytes = (int) Math.min(bufferBytes, size + 1);
        try {
            raw = new FileInputStream(file.path().toFile());
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        input = raw;
    }

    /** Reads the first stretch. A byte order mark outranks the declared encoding. */
    void start(@Nullable Charset declared) {
        try {
            byte[] head = new byte[(int) Math.min(size, Specimen.HEAD_BYTES)];
            int length = raw.readNBytes(head, 0, head.length);
            String other = InputFiles.describe(head);
            if (other != null) {
                throw InputFiles.unsupported(file, other);
            }
            Charset marked = InputFiles.markedEncoding(new String(head, ISO_8859_1));
            int markBytes = marked == null ? 0 : "\uFEFF".getBytes(marked).length;
            PushbackInputStream whole = new PushbackInputStream(raw, head.length);
            whole.unread(head, markBytes, length - markBytes);
            encoding = marked != null ? marked : requireNonNullElse(declared, UTF_8);
            input = encoding.equals(UTF_8) ? whole : new Utf8Transcoder(whole, encoding);
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        advance();
    }

    /** Moves on, keeping the bytes from {@link #position}. At least one zero byte follows {@link #limit}. */
    void advance() {
        int kept = limit - position;
        int wanted = Math.max(bufferBytes, Math.min(2 * kept, Cells.MOST_ROW_BYTES + 2));
        byte[] next = new byte[(wanted / ByteMarks.BLOCK + 1) * ByteMarks.BLOCK];
        System.arraycopy(data, position, next, 0, kept);
        try {
            limit = kept + input.readNBytes(next, kept, wanted - kept);
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        data = next;
        position = 0;
        isLast = limit < wanted;
    }

    /** Drops the rest of the line, whatever it holds. Returns false at the end of the file. */
    boolean skipLine() {
        while (hasMore()) {
            byte character = data[position++];
            if (Dialect.isLineEnd(character)) {
                if (character == '\r' && hasMore() && data[position] == '\n') {
                    position++;
                }
                return true;
            }
        }
        return false;
    }

    private boolean hasMore() {
        if (position == limit && !isLast) {
            advance();
        }
        return position < limit;
    }

    /** The next bytes, one character each. */
    String peek(int mostBytes) {
        return new String(data, position, Math.min(mostBytes, limit - position), ISO_8859_1);
    }

    byte[] data() {
        return data;
    }

    int position() {
        return position;
    }

    void moveTo(int newPosition) {
        position = newPosition;
    }

    int limit() {
        return limit;
    }

    /** Whether the file ends at {@link #limit}. */
    boolean isLast() {
        return isLast;
    }

    Charset encoding() {
        return encoding;
    }

    double progress() {
        try {
            return Math.min(1, (double) raw.getChannel().position() / size);
        } catch (IOException e) {
            return Double.NaN;
        }
    }

    @Override
    public void close() {
        try {
            raw.close();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}
