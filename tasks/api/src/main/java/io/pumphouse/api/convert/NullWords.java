package io.pumphouse.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;
import java.util.List;

/** Makes null the values that a column lists under {@code nulls}. Padding is ignored, and letter case is not. */
final class NullWords implements Conversion {
    private final byte[][] words;
    private final Text text = new Text();

    NullWords(List<String> listed) {
        words = new byte[listed.size()][];
        for (int i = 0; i < words.length; i++) {
            words[i] = listed.get(i).strip().getBytes(UTF_8);
        }
    }

    @Override
    public Vector apply(Vector input, RowErrors errors) {
        BytesVector spelt =
                Conversions.isText(input.type()) ? (BytesVector) input : new ValueToString().apply(input, errors);
        int[] rows = new int[input.size()];
        boolean found = false;
        for (int row = 0; row < rows.length; row++) {
            rows[row] = row;
            if (!spelt.isNull(row)) {
                text.point(spelt, row);
                if (includes(text)) {
                    rows[row] = -1;
                    found = true;
                }
            }
        }
        return found ? input.take(rows) : input;
    }

    boolean includes(Text value) {
        for (byte[] word : words) {
            if (Arrays.equals(word, 0, word.length, value.data, value.start, value.end)) {
                return true;
            }
        }
        return false;
    }
}
