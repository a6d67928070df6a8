package io.pumphouse.database.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import java.util.StringJoiner;

/** Text COPY, for a table with a type that only the server can parse. */
final class TextCopyEncoder extends CopyEncoder {
    @Override
    String format() {
        return "text";
    }

    @Override
    void writeRow(Vector[] vectors, int row) {
        StringJoiner line = new StringJoiner("\t", "", "\n");
        for (Vector vector : vectors) {
            String text = vector.text(row);
            if (text == null) {
                line.add("\\N");
            } else {
                line.add(escape(vector.type().kind() == DataType.Kind.BINARY ? "\\x" + text : text));
            }
        }
        append(line.toString().getBytes(UTF_8));
    }

    // With every backslash doubled, no value can pass for the line \. that ends the data.
    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }
}
