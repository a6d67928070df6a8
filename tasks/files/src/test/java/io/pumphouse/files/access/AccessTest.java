package io.pumphouse.files.access;

import static io.pumphouse.files.Contents.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.DataType;
import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.DatabaseBuilder;
import com.healthmarketscience.jackcess.Table;
import com.healthmarketscience.jackcess.TableBuilder;
import com.healthmarketscience.jackcess.complex.ComplexValueForeignKey;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.Contents;
import io.pumphouse.files.Written;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessTest {
    @TempDir
    Path folder;

    private static Batch texts(Object... values) {
        return Written.batch(Written.values(io.pumphouse.api.rows.DataType.STRING, values));
    }

    @Test
    void addsTablesAndReplacesTheRowsOfOneThatIsThere() {
        Path file = folder.resolve("shop.accdb");
        Written.to(file, texts("old", "older"), "table", "Orders");
        Written.to(file, texts("kept"), "table", "Customers");
        Written.to(file, texts("new"), "table", "Orders");

        assertThat(new AccessFormat().tables(new LocalFile(file, "shop"), Contents.options()))
                .containsExactly("Customers", "Orders");
        assertThat(Contents.read(file, "table", "orders").table()).isEqualTo("[c1] [new]");
        assertThat(Contents.read(file, "table", "Customers").table()).isEqualTo("[c1] [kept]");
        assertFails(() -> Contents.read(file), ErrorCode.AMBIGUOUS_LAYOUT, "'table'", "Customers, Orders");
        assertFails(() -> Contents.read(file, "table", "Order"), ErrorCode.UNKNOWN_SHEET, "did you mean 'Orders'");
        assertFails(
                () -> Written.to(file, texts("x".repeat(256)), "table", "Orders"),
                ErrorCode.BAD_SETTING,
                "cannot hold");
    }

    @Test
    void writesRowsOfManyLongTexts() {
        Vector[] columns = new Vector[100];
        Arrays.setAll(columns, i -> texts("é".repeat(i % 2 == 0 ? 250 : 30)).vector(0));
        Batch wide = Written.batch(columns);
        assertThat(Contents.read(Written.to(folder.resolve("wide.mdb"), wide)).rows())
                .containsExactly(wide.texts(0));
    }

    @Test
    void readsTheTypesThatItDoesNotWriteAndFollowsNoLink() throws IOException {
        Path other = Written.to(folder.resolve("other.accdb"), texts("secret"));
        Path file = folder.resolve("types.accdb");
        try (Database database = DatabaseBuilder.create(Database.FileFormat.V2019, file.toFile())) {
            TableBuilder builder = new TableBuilder("t");
            for (DataType type :
                    List.of(DataType.BYTE, DataType.FLOAT, DataType.MONEY, DataType.BIG_INT, DataType.EXT_DATE_TIME)) {
                builder.addColumn(new ColumnBuilder(type.name(), type));
            }
            Table table = builder.addColumn(new ColumnBuilder("choices")
                            .setMultiValue(DataType.TEXT)
                            .setValueList("a", "b"))
                    .toTable(database);
            LocalDateTime fine = LocalDateTime.parse("2024-01-31T09:30:00.1234567");
            table.addRow((byte) 200, 1.1f, new BigDecimal("3.5"), Long.MIN_VALUE, fine, null);
            ((ComplexValueForeignKey) table.getNextRow().get("choices")).addMultiValue("a");
            database.createLinkedTable("link", other.toString(), "other");
        }

        assertThat(Contents.read(file).rows())
                .containsExactly(
                        List.of("200", "1.1", "3.5", "-9223372036854775808", "2024-01-31T09:30:00.1234567", "[\"a\"]"));
        assertFails(() -> Contents.read(file, "table", "link"), ErrorCode.UNREADABLE_FILE, "links are not followed");
    }

    @Test
    void refusesAFileThatIsCutShort() throws IOException {
        Path file = Written.to(
                folder.resolve("a.mdb"), texts(Collections.nCopies(2000, "row").toArray()));
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {100, whole.length / 2, whole.length - 4096}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertFails(() -> Contents.read(file), ErrorCode.UNREADABLE_FILE, "send it again");
        }
    }
}
