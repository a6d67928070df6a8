package io.pumphouse.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ExpectedColumn;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.ReadOptions.Layout;
import io.pumphouse.api.format.Shaping;
import io.pumphouse.api.format.Structure;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a reader gave. */
public record Contents(
        List<String> columns,
        List<List<String>> rows,
        List<Long> numbers,
        List<RejectedRow> rejects,
        List<Batch> batches) {
    /** Reads with the format that best recognises the file. Settings come as name, value, name, value. */
    public static Contents read(Path file, Object... settings) {
        return of(open(file, settings));
    }

    public static RowReader open(Path file, Object... settings) {
        LocalFile local = new LocalFile(file, file.getFileName().toString());
        return Formats.installed().toRead(local, null).read(local, options(settings));
    }

    public static ReadOptions options(Object... settings) {
        Map<Object, Object> given = new HashMap<>();
        for (int i = 0; i < settings.length; i += 2) {
            given.put(settings[i], settings[i + 1]);
        }
        Layout layout = new Layout(
                (Boolean) given.getOrDefault("header", true),
                words(given.get("names")),
                (Integer) given.get("headerRow"),
                (String) given.get("sheet"),
                (String) given.get("range"),
                given.containsKey("encoding") ? Charset.forName((String) given.get("encoding")) : null,
                (String) given.get("delimiter"),
                (String) given.get("quote"),
                (String) given.get("escape"),
                (Integer) given.get("skipLines"),
                (String) given.get("password"));
        return new ReadOptions(
                layout,
                Settings.over(Structure.AUTOMATIC, settings),
                Settings.over(Shaping.NONE, settings),
                words(given.get("expected")).stream().map(ExpectedColumn::named).toList());
    }

    private static List<String> words(Object text) {
        return text == null ? List.of() : List.of(text.toString().split(" "));
    }

    public static Contents of(RowReader reader) {
        try (reader) {
            Contents all = new Contents(
                    reader.schema().names(),
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>(),
                    new ArrayList<>());
            for (Batch batch = reader.next(all.rejects::add); batch != null; batch = reader.next(all.rejects::add)) {
                all.batches.add(batch);
            }
            // Values are taken last, to show that reading on leaves earlier batches as they were.
            for (Batch batch : all.batches) {
                for (int row = 0; row < batch.size(); row++) {
                    all.rows.add(batch.texts(row));
                    all.numbers.add(batch.rowNumber(row));
                }
            }
            return all;
        }
    }

    /** The header and rows, as in {@code [a, b] [1, null]}. */
    public String table() {
        return Stream.concat(Stream.of(columns), rows.stream())
                .map(Object::toString)
                .collect(Collectors.joining(" "));
    }

    public List<String> problems() {
        return rejects.stream()
                .map(row -> row.problems().get(0).toException().getMessage())
                .toList();
    }

    public static void assertFails(
            org.assertj.core.api.ThrowableAssert.ThrowingCallable action, ErrorCode code, String... words) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        PumphouseException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code))
                .hasMessageContainingAll(words);
    }
}
