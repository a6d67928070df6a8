package io.pumphouse.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Text in another encoding, as UTF-8. It ends at the first invalid byte with one that is invalid in UTF-8 too, so the
 * fault is reported by the code that knows the line.
 */
final class Utf8Transcoder extends InputStream {
    private static final int CHUNK = 8192;
    private static final byte INVALID = (byte) 0xFF;

    private final InputStream input;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK);
    private final CharBuffer decoded;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean ended;

    Utf8Transcoder(InputStream input, Charset encoding) {
        this.input = input;
        decoder = encoding.newDecoder();
        decoded = CharBuffer.allocate(CHUNK * (int) Math.ceil(decoder.maxCharsPerByte()));
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        while (!ready.hasRemaining() && !ended) {
            byte[] bytes = input.readNBytes(undecoded.remaining());
            ended = bytes.length == 0;
            CoderResult result = decoder.decode(undecoded.put(bytes).flip(), decoded.clear(), ended);
            undecoded.compact();
            ready = UTF_8.encode(decoded.flip());
            if (result.isError()) {
                ready = ByteBuffer.allocate(ready.remaining() + 1)
                        .put(ready)
                        .put(INVALID)
                        .flip();
                ended = true;
            }
        }
        return ready.hasRemaining();
    }
}
