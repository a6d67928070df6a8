package io.pumphouse.files.sheet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A workbook's table of texts, as UTF-8 end to end with an offset for each. */
public final class SharedStrings implements Closeable {
    private final SpillBuffer textStore = new SpillBuffer();
    private final SpillBuffer offsetStore = new SpillBuffer();
    private ByteBuffer texts = ByteBuffer.allocate(0);
    private ByteBuffer offsets = texts;
    private int size;

    public void add(CellText text) throws IOException {
        text.writeTo(textStore.room(text.mostBytes()));
        offsetStore.room(Integer.BYTES).putInt((int) textStore.size());
    }

    /** Call it after the last {@link #add}. */
    public void finish() throws IOException {
        texts = textStore.finish();
        offsets = offsetStore.finish();
        size = offsets.limit() / Integer.BYTES;
    }

    boolean has(int index) {
        return index >= 0 && index < size;
    }

    /** Where a text starts, and so where the one before it ends. */
    int offset(int index) {
        return index == 0 ? 0 : offsets.getInt((index - 1) * Integer.BYTES);
    }

    void copy(int offset, int length, byte[] into, int at) {
        if (texts.hasArray()) {
            System.arraycopy(texts.array(), offset, into, at, length);
        } else {
            texts.get(offset, into, at, length);
        }
    }

    @Override
    public void close() throws IOException {
        size = 0;
        try (offsetStore) {
            textStore.close();
        }
    }
}
