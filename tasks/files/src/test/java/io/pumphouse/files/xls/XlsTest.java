package io.pumphouse.files.xls;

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
import java.util.List;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class XlsTest {
    @TempDir
    Path folder;

    private final ByteBuffer records = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);

    /** An integer takes two bytes, and a text one for each character. */
    private void add(int type, Object... fields) {
        int start = records.putShort((short) type).putShort((short) 0).position();
        for (Object field : fields) {
            if (field instanceof Integer number) {
                records.putShort(number.shortValue());
            } else if (field instanceof Double number) {
                records.putDouble(number);
            } else {
                records.put(field.toString().getBytes(ISO_8859_1));
            }
        }
        records.putShort(start - 2, (short) (records.position() - start));
    }

    private Contents read(Object... settings) throws IOException {
        return Contents.read(
                Files.write(folder.resolve("old.xls"), Arrays.copyOf(records.array(), records.position())), settings);
    }

    @Test
    void readsExcel2() throws IOException {
        add(0x0009, 2, 0x10);
        add(0x001E, "\7General");
        add(0x001E, "\5d/m/y");
        add(0x0004, 0, 0, "\0\0\0", "\1n");
        add(0x0004, 0, 1, "\0\0\0", "\3day");
        add(0x0002, 1, 0, "\0\0\0", 40_000);
        add(0x0003, 1, 1, "\0\1\0", 43_830.0);
        add(0x000A);
        assertThat(read().table()).isEqualTo("[n, day] [40000, 2019-12-31]");
    }

    @Test
    void readsExcel4InItsCodePageAndDateSystem() throws IOException {
        add(0x0409, 0, 0x10, 0);
        add(0x0042, 1251);
        add(0x0022, 1);
        add(0x041E, 0, "\5d/m/y");
        add(0x0443, "\0\0");
        add(0x0204, 0, 0, 0, 2, "\u00C4\u00E0");
        add(0x0203, 1, 0, 0, 43_830.0);
        add(0x0406, 2, 0, 0, 0, 0, 0, 0xFFFF);
        add(0x0207, 2, "ab");
        add(0x0406, 3, 0, 0, 0, 0, 0, 0xFFFF);
        add(0x000A);
        assertThat(read().table()).startsWith("[Да] [2024-01-01] [ab] [#NO RESULT");
    }

    @Test
    void cellsMayComeInAnyOrderAndAChartsCopiesAreNotCells() throws IOException {
        add(0x0809, 0, 0x10, 0, 0);
        add(0x0203, 1, 0, 0, 1.0);
        add(0x0204, 0, 0, 0, 1, "a");
        add(0x0809, 0, 0x20, 0, 0);
        add(0x0203, 1, 0, 0, 99.0);
        add(0x000A);
        add(0x0204, 1, 1, 0, 4, "caf\u00E9");
        add(0x0204, 0, 1, 0, 1, "b");
        assertFails(this::read, ErrorCode.UNREADABLE_FILE, "cut short");

        add(0x000A);
        assertFails(this::read, ErrorCode.BAD_ENCODING, "row 2", "'encoding'");
        assertThat(read("encoding", "windows-1252").table()).isEqualTo("[a, b] [1, café]");
    }

    @ParameterizedTest
    @EnumSource(names = {"xor", "binaryRC4", "cryptoAPI"})
    void aLockedWorkbookNeedsItsPassword(EncryptionMode mode) throws IOException {
        // POI garbles a longer workbook when it writes with the oldest method.
        int rows = mode == EncryptionMode.xor ? 3 : 2000;
        Path file = folder.resolve("locked.xls");
        Biff8EncryptionKey.setCurrentUserPassword("sesame");
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.setEncryptionMode(mode);
            HSSFSheet sheet = book.createSheet("Pay");
            for (int row = 0; row < rows; row++) {
                sheet.createRow(row).createCell(0).setCellValue("text " + row);
            }
            book.write(file.toFile());
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        assertThat(Contents.read(file, "password", "sesame", "sheet", "Pay").rows())
                .hasSize(rows - 1)
                .last()
                .isEqualTo(List.of("text " + (rows - 1)));
        assertFails(() -> Contents.read(file), ErrorCode.UNREADABLE_FILE, "has a password");
    }

    @Test
    void readsAnXmlSpreadsheet() throws IOException {
        String xml = """
                <?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
                <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
                <Styles><Style ss:ID="d"><NumberFormat ss:Format="Short Date"/></Style>
                <Style ss:ID="f"><NumberFormat ss:Format="Fixed"/></Style>
                <Style ss:ID="h"><NumberFormat ss:Format="[h]:mm"/></Style></Styles>
                <Worksheet ss:Name="Lists"><Table><Row><Cell><Data ss:Type="String">x</Data></Cell></Row></Table>
                <WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
                <Worksheet ss:Name="Data"><Table>
                <Row><Cell ss:MergeAcross="1"><Data ss:Type="String"><B>a</B>b</Data><Comment><Data>no</Data></Comment></Cell>
                <Cell><Data ss:Type="Boolean">1</Data></Cell></Row>
                <Row ss:Index="4"><Cell ss:StyleID="d"><Data ss:Type="Number">43830</Data></Cell>
                <Cell ss:Index="3" ss:StyleID="f"><Data ss:Type="Number">1.5E1</Data></Cell></Row>
                <Row><Cell><Data ss:Type="DateTime">1899-12-31T09:30:00.000</Data></Cell>
                <Cell ss:StyleID="h"><Data ss:Type="DateTime">1900-01-01T12:30:00.000</Data></Cell>
                <Cell><Data ss:Type="DateTime">2024-01-31T00:00:00.000</Data></Cell></Row>
                <Row><Cell><Data ss:Type="DateTime">1899-12-31T25:00:00.000</Data></Cell></Row>
                </Table></Worksheet></Workbook>""";
        Contents contents = Contents.read(Files.writeString(folder.resolve("export.xls"), xml), "header", false);

        assertThat(contents.table())
                .endsWith(
                        "[ab, null, true] [2019-12-31, null, 15] [09:30:00, 36:30:00, 2024-01-31] [25:00:00, null, null]");
        assertThat(contents.numbers()).containsExactly(1L, 4L, 5L, 6L);
        Path cut = Files.writeString(folder.resolve("cut.xls"), xml.substring(0, xml.indexOf("<Row ss:Index")));
        assertFails(() -> Contents.read(cut), ErrorCode.UNREADABLE_FILE, "damaged");
    }
}
