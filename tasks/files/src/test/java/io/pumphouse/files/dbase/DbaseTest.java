package io.pumphouse.files.dbase;

import static io.pumphouse.files.Contents.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbaseTest {
    @TempDir
    Path folder;

    /** Each field is "name type length places flags", and each record has a character for each byte. */
    private Path table(int version, int driver, List<String> fields, String... records) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put((byte) version).put(new byte[] {124, 1, 31}).putInt(records.length);
        bytes.putChar((char) (33 + 32 * fields.size()))
                .putChar((char) records[0].length())
                .put(29, (byte) driver);
        for (int i = 0; i < fields.size(); i++) {
            String[] parts = fields.get(i).split(" ", -1);
            int at = 32 * (i + 1);
            bytes.put(at, parts[0].getBytes(ISO_8859_1)).put(at + 11, (byte) parts[1].charAt(0));
            for (int part = 2; part < parts.length; part++) {
                bytes.put(at + 14 + part, (byte) Integer.parseInt(parts[part]));
            }
        }
        bytes.position(32 * (fields.size() + 1)).put(("\r" + String.join("", records) + "\u001A").getBytes(ISO_8859_1));
        return Files.write(folder.resolve("stock.dbf"), Arrays.copyOf(bytes.array(), bytes.position()));
    }

    private static String hex(String digits) {
        return new String(HexFormat.of().parseHex(digits), ISO_8859_1);
    }

    @Test
    void leavesOutDeletedRecords() throws IOException {
        Contents read = Contents.read(table(3, 0, List.of("A C 2"), " a ", "*b ", "  c"));
        assertThat(read.table()).isEqualTo("[A] [a] [ c]");
        assertThat(read.numbers()).containsExactly(1L, 3L);
    }

    @Test
    void failsNamingAMissingMemoFileAndFindsOneBesideItOrInItsZip() throws IOException {
        Path table = table(0x83, 0, List.of("NOTE M 10"), "          1", " ".repeat(11));
        assertFails(() -> Contents.read(table), ErrorCode.FILE_NOT_FOUND, "stock.dbt is missing");

        String note = "long ".repeat(200);
        Path memo = Files.writeString(folder.resolve("STOCK.DBT"), "\0".repeat(512) + note + "\u001A\u001A");
        assertThat(Contents.read(table).table()).isEqualTo("[NOTE] [" + note + "] [null]");

        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
            for (Path part : List.of(table, memo)) {
                zip.putNextEntry(new ZipEntry("data/" + part.getFileName()));
                Files.copy(part, zip);
            }
        }
        Files.writeString(memo, "\0".repeat(512) + note);
        assertFails(() -> Contents.read(table), ErrorCode.UNREADABLE_FILE, "stock.dbt", "cut short");
        assertThat(Contents.read(folder.resolve("a.zip")).rows().get(0)).containsExactly(note);
    }

    @Test
    void readsTheCountedMemosOfDbase4() throws IOException {
        String header = "\0".repeat(20) + hex("0004") + "\0".repeat(1002);
        Files.writeString(folder.resolve("stock.dbt"), header + hex("ffff08000c000000") + "notestale", ISO_8859_1);
        assertThat(Contents.read(table(0x8B, 0, List.of("M M 10"), " 0000000001"))
                        .table())
                .isEqualTo("[M] [note]");
    }

    @Test
    void readsVisualFoxProsBinaryTypesAndHiddenFlags() throws IOException {
        List<String> fields = List.of("V V 4 0 2", "I I 4 0 2", "Y Y 8", "B B 8", "T T 8", "_NullFlags 0 1");
        String rest = hex("c7cfffffffffffff" + "000000000000f83f" + "8c3d2500e8030000");
        Path table = table(
                0x32, 3, fields, " a \0\2" + hex("feffffff") + rest + "\1", " abcd" + hex("07000000") + rest + "\4");

        assertThat(Contents.read(table).table())
                .isEqualTo("[V, I, Y, B, T] [a , -2, -1.2345, 1.5, 1970-01-01T00:00:01]"
                        + " [abcd, null, -1.2345, 1.5, 1970-01-01T00:00:01]");
    }

    @Test
    void rejectsOnlyTheRecordsWithBadValues() throws IOException {
        Contents read = Contents.read(table(
                3,
                0,
                List.of("N N 5 1", "D D 8", "L L 1"),
                " -1.2520240229y",
                " *****00000000?",
                "   1,520230229T",
                "   1 2        F",
                "  1E+2        n"));

        assertThat(read.table()).isEqualTo("[N, D, L] [-1.25, 2024-02-29, true] [null, null, null] [100, null, false]");
        assertThat(read.problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("row 3, column 'D'", "'20230229'"),
                        problem -> assertThat(problem).contains("row 4, column 'N'", "'1 2'"));
    }

    @Test
    void takesTheEncodingFromTheSettingACompanionOrTheHeader() throws IOException {
        Path unmarked = table(3, 0, List.of("A C 1"), " a", " \u00E9");
        assertFails(() -> Contents.read(unmarked), ErrorCode.BAD_ENCODING, "row 2, column 'A'", "'encoding'");

        Path marked = table(3, 0xC9, List.of("A C 1"), " \u00E9");
        assertThat(Contents.read(marked).table()).isEqualTo("[A] [й]");
        Files.writeString(folder.resolve("stock.cpg"), "ANSI 1253\r\n");
        assertThat(Contents.read(marked).table()).isEqualTo("[A] [ι]");
        assertThat(Contents.read(marked, "encoding", "windows-1252").table()).isEqualTo("[A] [é]");
    }

    @Test
    void readsClippersLongText() throws IOException {
        String text = "x".repeat(300);
        assertThat(Contents.read(table(3, 0, List.of("A C 44 1"), " " + text)).table())
                .isEqualTo("[A] [" + text + "]");
    }

    @Test
    void refusesRecordsThatTheHeaderDoesNotCount() throws IOException {
        Path table = table(3, 0, List.of("A C 1"), " a", " b");
        Files.write(
                table,
                ByteBuffer.wrap(Files.readAllBytes(table)).put(4, (byte) 1).array());
        assertFails(() -> Contents.read(table), ErrorCode.UNREADABLE_FILE, "counts 1 records, and it holds 2");
    }
}
