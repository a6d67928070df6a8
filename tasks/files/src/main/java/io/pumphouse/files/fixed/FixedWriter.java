package io.pumphouse.files.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FixedField;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.TextOutput;
import io.pumphouse.files.records.Writing;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes each column into its field, padded with spaces. There is no header. */
final class FixedWriter implements RowWriter {
    private final List<FixedField> fields;
    private final int[] columns;

    private final CharsetEncoder encoder;
    private final TextOutput output;

    FixedWriter(LocalFile file, Schema schema, WriteOptions options) {
        fields = options.fields().stream()
                .sorted(Comparator.comparingInt(FixedField::start))
                .toList();
        columns = fields.stream()
                .mapToInt(field -> schema.indexOf(new Name(field.name(), Location.named(file.name()))))
                .toArray();
        for (int i = 1; i < fields.size(); i++) {
            if (fields.get(i).start() <= fields.get(i - 1).end()) {
                throw InputFiles.failure(
                        ErrorCode.BAD_SETTING,
                        file,
                        "the fields '" + fields.get(i - 1).name() + "' and '"
                                + fields.get(i).name() + "' overlap; move one");
            }
        }
        Set<Integer> placed = Arrays.stream(columns).boxed().collect(Collectors.toSet());
        for (int i = 0; i < schema.size(); i++) {
            if (!placed.contains(i)) {
                throw InputFiles.failure(
                        ErrorCode.EXTRA_COLUMN,
                        file,
                        "the column '" + schema.column(i).name()
                                + "' has no field; add it to 'fields', or drop it with 'select'");
            }
        }

        encoder = Writing.encoder(file, requireNonNullElse(options.encoding(), UTF_8));
        output = new TextOutput(file, options);
    }

    @Override
    public void write(Batch batch) {
        List<BytesVector> vectors = Writing.texts(batch.vectors());
        for (int row = 0; row < batch.size(); row++) {
            int written = 0;
            for (int i = 0; i < columns.length; i++) {
                BytesVector texts = vectors.get(columns[i]);
                FixedField field = fields.get(i);
                if (!texts.isNull(row)) {
                    int length = characters(texts, row);
                    int before = field.align() == FixedField.Align.RIGHT ? field.end() - length : field.start() - 1;
                    output.repeat(' ', before - written);
                    output.put(texts.data(), texts.start(row), texts.end(row));
                    written = before + length;
                }
            }
            output.repeat(' ', fields.get(columns.length - 1).end() - written);
            output.endLine();
        }
    }

    @Override
    public void check(Batch batch, RowErrors errors) {
        for (int i = 0; i < columns.length; i++) {
            int column = columns[i];
            int width = fields.get(i).width();
            BytesVector texts = Writing.text(batch.vector(column));
            for (int row = 0; row < batch.size(); row++) {
                if (texts.isNull(row)) {
                    continue;
                }
                int length = characters(texts, row);
                if (Writing.holds(texts, row, next -> next == '\n' || next == '\r')) {
                    Writing.refuse(
                            errors,
                            ErrorCode.BAD_VALUE,
                            batch,
                            row,
                            column,
                            "has a line break, which would end its row; remove it");
                } else if (length > width) {
                    String problem = "has " + length + " characters, and its field " + width
                            + "; shorten it, or widen the field";
                    Writing.refuse(errors, ErrorCode.OUT_OF_RANGE, batch, row, column, problem);
                } else if (length < texts.length(row) && !encoder.canEncode(texts.string(row))) {
                    Writing.refuse(
                            errors, ErrorCode.BAD_ENCODING, batch, row, column, Writing.unmappable(encoder.charset()));
                }
            }
        }
    }

    private static int characters(BytesVector texts, int row) {
        int length = 0;
        for (int at = texts.start(row); at < texts.end(row); at++) {
            length += (texts.data()[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        return length;
    }

    @Override
    public void finish() {
        output.finish();
    }

    @Override
    public void close() {
        output.close();
    }
}
