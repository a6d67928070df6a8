package io.pumphouse.files.xlsx;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A workbook's table of texts, as UTF-8 end to end with an offset for each. */
final class SharedStrings implements AutoCloseable {
    private final SpillBuffer textStore = new SpillBuffer();
    private final SpillBuffer offsetStore = new SpillBuffer();
    private ByteBuffer texts = ByteBuffer.allocate(0);
    private ByteBuffer offsets = texts;
    private int size;

    void load(XmlPart xml, LocalFile file) throws IOException {
        CellText text = new CellText();
        offsetStore.room(Integer.BYTES).putInt(0);
        int count = 0;
        while (xml.nextChild("si")) {
            add(xml, text, file);
            count++;
        }
        xml.finish();
        texts = textStore.finish();
        offsets = offsetStore.finish();
        size = count;
    }

    private void add(XmlPart xml, CellText text, LocalFile file) throws IOException {
        text.clear();
        xml.readRichText(text);
        text.writeTo(textStore.room(text.mostBytes()));
        offsetStore.room(Integer.BYTES).putInt((int) textStore.size());
        if (textStore.size() + offsetStore.size() > Integer.MAX_VALUE) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "the workbook holds over 2 GB of text, which is the limit; split it");
        }
    }

    boolean has(int index) {
        return index >= 0 && index < size;
    }

    /** Where a text starts, and so where the one before it ends. */
    int offset(int index) {
        return offsets.getInt(index * Integer.BYTES);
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
