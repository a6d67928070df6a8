package io.pumphouse.files.paradox;

import static io.pumphouse.files.Contents.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParadoxTest {
    @TempDir
    Path folder;

    /** A Paradox 7 table. Each field is its type and size in hex. Block 2 leads to block 1, which is empty. */
    private ByteBuffer table(String fields, String... records) {
        byte[] types = HexFormat.of().parseHex(fields);
        int count = types.length / 2;
        int size = records[0].length() / 2;
        ByteBuffer bytes = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putChar((char) size)
                .putChar((char) 2048)
                .put((byte) 2)
                .put((byte) 1)
                .putInt(records.length);
        bytes.putChar(0x0E, (char) 2)
                .put(0x21, (byte) count)
                .put(0x39, (byte) 12)
                .putChar(0x6A, (char) 850);
        bytes.put(0x78, types).position(0x78 + 6 * count + 4 + 261);
        IntStream.range(0, count).forEach(i -> bytes.putChar((char) ('a' + i)));
        bytes.putShort(2048 + 4, (short) -size).position(3072);
        bytes.putInt(1).putShort((short) (size * (records.length - 1)));
        return bytes.put(HexFormat.of().parseHex(String.join("", records)));
    }

    private Contents read(ByteBuffer table) throws IOException {
        return Contents.read(Files.write(folder.resolve("t.db"), table.array()));
    }

    @Test
    void readsEachTypeAndItsNull() throws IOException {
        String values = "8200" + "7ffe" + "80000007" + "4007ffffffffffff" + "800b1ecf" + "81" + "800003e8" + "42"
                + "ff".repeat(14) + "edcb";
        Contents read = read(table("01020302040406080204090114041702", values, "0".repeat(values.length())));

        assertThat(read.rows().get(0))
                .containsExactly("é", "-2", "7", "-1.5", "1996-05-04", "true", "00:00:01", "-12.34");
        assertThat(read.rows().get(1)).containsOnlyNulls();
    }

    @Test
    void readsMemosFromTheRecordAndFromTheirOwnBlocks() throws IOException {
        ByteBuffer table =
                table("0c0c", "6869" + "00000000" + "02000000" + "0000", "6c6f" + "ff100000" + "04000000" + "0100");
        assertFails(() -> read(table), ErrorCode.FILE_NOT_FOUND, "t.mb is missing");

        ByteBuffer memos = ByteBuffer.allocate(8192).put(4096, HexFormat.of().parseHex("0201000400000001006c6f6e67"));
        Files.write(folder.resolve("T.MB"), memos.array());
        assertThat(read(table).table()).isEqualTo("[a] [hi] [long]");
        Files.write(folder.resolve("T.MB"), new byte[8192]);
        assertFails(() -> read(table), ErrorCode.UNREADABLE_FILE, "another table");
    }

    @Test
    void refusesDamageAndEncryption() {
        assertFails(() -> read(table("0101", "61").putChar(2048, (char) 2)), ErrorCode.UNREADABLE_FILE, "circle");
        assertFails(() -> read(table("0101", "61").putChar(2048, (char) 9)), ErrorCode.UNREADABLE_FILE, "cut short");
        assertFails(() -> read(table("0101", "61").putInt(6, 2)), ErrorCode.UNREADABLE_FILE, "counts 2");
        assertFails(() -> read(table("0101", "61").putInt(0x5C, 7)), ErrorCode.UNREADABLE_FILE, "password");
    }
}
