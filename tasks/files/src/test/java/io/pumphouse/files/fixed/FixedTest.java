package io.pumphouse.files.fixed;

import static io.pumphouse.files.Contents.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.format.FixedField;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.files.Contents;
import io.pumphouse.files.Written;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedTest {
    private static final List<FixedField> FIELDS = List.of(
            new FixedField("a", 1, 3, FixedField.Align.LEFT), new FixedField("b", 4, 2, FixedField.Align.RIGHT));

    @TempDir
    Path folder;

    private Contents read(String text, Object... settings) throws IOException {
        Object[] all =
                Stream.concat(Stream.of("fields", FIELDS), Stream.of(settings)).toArray();
        return Contents.read(Files.writeString(folder.resolve("a.txt"), text), all);
    }

    @Test
    void countsCharactersAndSkipsBlankLines() throws IOException {
        Contents read = read("\uFEFFtitle\r\né😀x01rest\r\n\r\n b\r\n\u001A", "skipLines", 1);
        assertThat(read.table()).isEqualTo("[a, b] [é😀x, 01] [b, null]");
        assertThat(read.numbers()).containsExactly(2L, 4L);
    }

    @Test
    void needsTheLengthOfRecordsThatHaveNoLineEnds() throws IOException {
        Batch rows = Written.batch(
                List.of("b", "a"), Written.values(DataType.INT, 1, 22), Written.values(DataType.STRING, "x", null));
        String text = Files.readString(
                Written.to(folder.resolve("out.txt"), rows, "fields", FIELDS, "lineEnd", WriteOptions.LineEnd.NONE));

        assertThat(text).isEqualTo("x   1   22");
        assertFails(() -> read(text), ErrorCode.AMBIGUOUS_LAYOUT, "'recordLength'");
        assertThat(read(text, "recordLength", 5).table()).isEqualTo("[a, b] [x, 1] [null, 22]");
        assertFails(() -> read(text + "y", "recordLength", 5), ErrorCode.UNREADABLE_FILE, "row 3", "cut short");
    }
}
