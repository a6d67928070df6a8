package io.pumphouse.files.xlsx;

import static io.pumphouse.files.Contents.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BinaryWorkbookTest {
    @TempDir
    Path folder;

    /** An integer takes four bytes, and a text has its length before it. */
    private static String record(int type, Object... fields) {
        ByteBuffer bytes = ByteBuffer.allocate(127).order(ByteOrder.LITTLE_ENDIAN);
        for (Object field : fields) {
            if (field instanceof Integer number) {
                bytes.putInt(number);
            } else if (field instanceof Double number) {
                bytes.putDouble(number);
            } else if (field instanceof Byte flag) {
                bytes.put(flag);
            } else {
                bytes.putInt(field.toString().length()).put(field.toString().getBytes(UTF_16LE));
            }
        }
        String head = type < 128 ? "" + (char) type : "" + (char) (type & 127 | 128) + (char) (type >> 7);
        return head + (char) bytes.position() + new String(bytes.array(), 0, bytes.position(), ISO_8859_1);
    }

    private Contents read(String sheet, Object... settings) throws IOException {
        Map<String, String> parts = Map.of(
                "xl/workbook.bin",
                record(153, 1) + record(156, 0, 1, "s", "Data"),
                "xl/_rels/workbook.bin.rels",
                "<Relationships><Relationship Id='s' Type='x/worksheet' Target='s.bin'/>"
                        + "<Relationship Id='f' Type='x/styles' Target='f.bin'/>"
                        + "<Relationship Id='t' Type='x/sharedStrings' Target='t.bin'/></Relationships>",
                "xl/f.bin",
                record(47, 14 << 16) + record(617) + record(47, 0) + record(47, 14 << 16) + record(618),
                "xl/t.bin",
                record(19, (byte) 0, "_x0041_中"),
                "xl/s.bin",
                sheet);
        Path file = folder.resolve("book.xlsb");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(ISO_8859_1));
            }
        }
        return Contents.read(file, settings);
    }

    @Test
    void readsEveryKindOfCell() throws IOException {
        String sheet = record(145)
                + record(0, 0)
                + record(7, 0, 0, 0)
                + record(17, 0, "short")
                + record(62, 2, 0, (byte) 1, "rich")
                + record(0, 2)
                + record(2, 0, 0, -12_345 << 2 | 3)
                + record(5, 1, 1, 43_830.0)
                + record(4, 2, 0, (byte) 1)
                + record(0, 3)
                + record(8, 0, 0, "f")
                + record(1, 1, 0)
                + record(11, 2, 0, (byte) 0x2A)
                + record(146)
                + record(176, 3, 3, 0, 1);
        Contents contents = read(sheet, "fillMerged", true);

        assertThat(contents.table()).isEqualTo("[_x0041_中, short, rich] [-123.45, 2024-01-01, true] [f, f, #N/A]");
        assertThat(contents.numbers()).containsExactly(3L, 4L);
    }

    @Test
    void refusesADamagedSheet() {
        String start = record(145) + record(0, 0);
        for (String rest : List.of(
                record(5, 0, 0, 1.0), record(5, 0, 0) + record(146), record(7, 0, 0, 9) + record(146), "\5\20ab")) {
            assertFails(() -> read(start + rest), ErrorCode.UNREADABLE_FILE, "damaged");
        }
    }
}
