package io.pumphouse.files.sheet;

import static io.pumphouse.files.Contents.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every kind of workbook does alike. The files are one invented workbook as LibreOffice saves it. */
class WorkbookFormatsTest {
    @TempDir
    Path folder;

    private static byte[] workbook(String ending) throws IOException {
        try (InputStream in = WorkbookFormatsTest.class.getResourceAsStream("kinds." + ending)) {
            return in.readAllBytes();
        }
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("misnamed.csv"), bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls", "ods"})
    void everyKindOfCellHasOneSpelling(String ending) throws IOException {
        Path file = save(workbook(ending));
        Contents contents = Contents.read(file, "fillMerged", true);

        CellVector values = (CellVector) contents.batches().get(0).vector(1);
        assertThat(IntStream.range(0, values.size()).mapToObj(row -> values.kind(row) + " " + values.text(row)))
                .containsExactly(
                        "TEXT Žluťoučký 中 😀",
                        "TEXT a\nb  c",
                        "TEXT " + "é".repeat(9000) + "中".repeat(9000),
                        "NUMBER 440012345678",
                        "NUMBER -1204.5",
                        "NUMBER 0.3",
                        "TEMPORAL 2024-01-31",
                        "TEMPORAL 2024-01-31T09:30:00",
                        "TEMPORAL 11:30:00",
                        "TEXT 36:30:00",
                        "BOOLEAN true",
                        "ERROR #DIV/0!",
                        "TEXT ab",
                        "TEXT null",
                        "TEXT m",
                        "TEXT m");
        assertThat(Contents.read(file).rows()).last().isEqualTo(Arrays.asList("under", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls", "ods"})
    void aHiddenSheetIsReadOnlyByName(String ending) throws IOException {
        LocalFile file = new LocalFile(save(workbook(ending)), "book");

        assertThat(Formats.installed().toRead(file, null).tables(file, Contents.options()))
                .containsExactly("Data");
        assertThat(Contents.read(file.path(), "sheet", "lists").columns()).containsExactly("x");
        assertFails(() -> Contents.read(file.path(), "sheet", "3"), ErrorCode.UNKNOWN_SHEET, "'Data', 'Lists'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls", "ods"})
    void aCutFileFailsClearlyUnlessItLostNothing(String ending) throws IOException {
        byte[] whole = workbook(ending);
        String table = Contents.read(save(whole)).table();
        Random random = new Random(4);
        for (int round = 0; round < 60; round++) {
            int lost = 1 + random.nextInt(round % 2 == 0 ? 2000 : whole.length - 16);
            try {
                assertThat(Contents.read(save(Arrays.copyOf(whole, whole.length - lost)))
                                .table())
                        .isEqualTo(table);
            } catch (PumphouseException e) {
                assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.UNREADABLE_FILE);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls", "ods"})
    void garbledBytesAreNeverAnInternalFailure(String ending) throws IOException {
        Random random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 100; round++) {
            byte[] bytes = workbook(ending);
            for (int change = 0; change < 6; change++) {
                int near = Math.min(bytes.length, 2500);
                bytes[change % 2 == 0 ? random.nextInt(near) : bytes.length - 1 - random.nextInt(near)] =
                        (byte) random.nextInt();
            }
            try {
                Contents.read(save(bytes), "fillMerged", true);
            } catch (PumphouseException e) {
                assertThat(e.code().kind()).as(e.getMessage()).isEqualTo(ErrorCode.Kind.DATA);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private Path lock(EncryptionMode mode, String password) throws IOException, GeneralSecurityException {
        Path file = folder.resolve("locked.xlsx");
        try (POIFSFileSystem container = new POIFSFileSystem();
                OutputStream output = Files.newOutputStream(file)) {
            Encryptor encryptor = new EncryptionInfo(mode).getEncryptor();
            encryptor.confirmPassword(password);
            try (OutputStream plain = encryptor.getDataStream(container)) {
                plain.write(workbook("xlsx"));
            }
            container.writeFilesystem(output);
        }
        return file;
    }

    @ParameterizedTest
    @EnumSource(names = {"agile", "standard"})
    void aLockedWorkbookNeedsItsPassword(EncryptionMode mode) throws IOException, GeneralSecurityException {
        Path file = lock(mode, "pässword");

        assertThat(Contents.read(file, "password", "pässword").rows()).hasSize(16);
        assertFails(() -> Contents.read(file), ErrorCode.UNREADABLE_FILE, "'passwordFrom'");
        assertThatThrownBy(() -> Contents.read(file, "password", "guess"))
                .hasMessageContaining("does not open")
                .hasMessageNotContaining("guess");
    }

    @Test
    void aWorkbookThatIsOnlyProtectedNeedsNoPassword() throws IOException, GeneralSecurityException {
        assertThat(Contents.read(lock(EncryptionMode.standard, "VelvetSweatshop"))
                        .rows())
                .hasSize(16);
    }

    @Test
    void aBinaryNumberIsRoundedAsItsExactValueWouldBe() {
        Random random = new Random(15);
        byte[] bytes = new byte[StoredNumber.MOST_BYTES];
        for (int round = 0; round < 30_000; round++) {
            double size = Math.pow(10, random.nextInt(30) - 10);
            double number = round % 3 == 0
                    ? Math.nextDown(size)
                    : round % 3 == 1 ? random.nextGaussian() * size : random.nextInt() / 100.0;
            assertThat(new String(bytes, 0, StoredNumber.write(number, bytes, 0), UTF_8))
                    .isEqualTo(new BigDecimal(number)
                            .round(new MathContext(15, RoundingMode.HALF_EVEN))
                            .stripTrailingZeros()
                            .toPlainString());
        }
    }
}
