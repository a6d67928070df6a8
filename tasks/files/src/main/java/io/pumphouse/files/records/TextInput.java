package io.pumphouse.files.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.Location;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** A text file's characters. A byte order mark outranks the declared encoding, and an invalid byte names its line. */
public final class TextInput extends Reader {
    private static final int BUFFER = 32 * 1024;

    private final LocalFile file;
    private final FileChannel channel;
    private final long size;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
    private final CharBuffer characters = CharBuffer.allocate(BUFFER).flip();
    private long bytesRead;
    private long line = 1;
    private long inToken;

    public TextInput(LocalFile file, @Nullable Charset declared) throws IOException {
        this.file = file;
        size = InputFiles.size(file);
        Charset marked = InputFiles.markedEncoding(new Specimen(file).head());
        decoder = (marked != null ? marked : requireNonNullElse(declared, UTF_8)).newDecoder();
        bytesRead = marked == null ? 0 : "\uFEFF".getBytes(marked).length;
        channel = FileChannel.open(file.path());
    }

    /** The start of a file as text, good enough to recognise it by, without leading white space. */
    public static String start(Specimen specimen) {
        Charset marked = InputFiles.markedEncoding(specimen.head());
        String text = marked == null
                ? specimen.head()
                : new String(specimen.head().getBytes(ISO_8859_1), marked).substring(1);
        return text.stripLeading();
    }

    /** A parser holds a whole token or line in memory, so the characters read between two calls are limited. */
    public void startToken() {
        inToken = 0;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (!characters.hasRemaining() && !decode()) {
            return -1;
        }
        int count = Math.min(length, characters.remaining());
        characters.get(into, offset, count);
        inToken += count;
        if (inToken > Limits.MOST_VALUE_BYTES + BUFFER) {
            throw Limits.tooLarge(Location.named(file.name()), "a value or line near line " + line);
        }
        return count;
    }

    private boolean decode() throws IOException {
        characters.clear();
        boolean ended = false;
        CoderResult result = CoderResult.UNDERFLOW;
        while (characters.position() == 0 && !ended && !result.isError()) {
            int count = channel.read(bytes, bytesRead);
            ended = count < 0;
            bytesRead += Math.max(0, count);
            result = decoder.decode(bytes.flip(), characters, ended);
            bytes.compact();
        }
        characters.flip();
        char[] decoded = characters.array();
        for (int at = characters.limit() - 1; at >= 0; at--) {
            line += decoded[at] == '\n' ? 1 : 0;
        }
        if (result.isError()) {
            throw StoredText.invalid(Location.named(file.name()), "line " + line, decoder.charset());
        }
        return characters.hasRemaining();
    }

    public double progress() {
        return (double) bytesRead / size;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
