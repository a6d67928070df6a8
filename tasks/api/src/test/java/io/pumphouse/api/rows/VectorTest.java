package io.pumphouse.api.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VectorTest {
    @Test
    void takesRowsInOrderWithNullForANegativeOne() {
        Vector taken = Vector.of(DataType.LONG, Arrays.asList(1L, null, 3L)).take(new int[] {2, -1, 1, 0});
        assertThat(IntStream.range(0, 4).mapToObj(taken::text)).containsExactly("3", null, null, "1");
    }

    @Test
    void keepsWideAndCompactDecimalsSideBySide() {
        BigDecimal wide = new BigDecimal("12345678901234567890.12");
        DecimalVector joined = (DecimalVector) Vector.concat(
                DataType.DECIMAL,
                List.of(
                        Vector.of(DataType.DECIMAL, List.of(wide)),
                        Vector.of(DataType.DECIMAL, List.of(new BigDecimal("1.50")))));
        assertThat(joined.get(0)).isEqualTo(wide);
        assertThat(joined.isCompact(0)).isFalse();
        assertThat(joined.unscaled(1)).isEqualTo(150);
    }

    @Test
    void neverWritesToSharedBytes() {
        byte[] shared = "abcdef".getBytes(UTF_8);
        BytesVector strings = new BytesVector(DataType.STRING, 2, shared);
        strings.setSpan(0, 1, 3);
        strings.set(1, "é");
        assertThat(List.of(strings.string(0), strings.string(1))).containsExactly("bc", "é");
        assertThat(shared).asString(UTF_8).isEqualTo("abcdef");
    }

    @Test
    void keepsACellsKindWhenRowsAreTaken() {
        CellVector cells = (CellVector) Vector.of(DataType.CELL, List.of("a", "1"));
        cells.setKind(1, CellVector.CellKind.NUMBER);
        CellVector taken = (CellVector) cells.take(new int[] {1, 0});
        assertThat(List.of(taken.kind(0), taken.kind(1)))
                .containsExactly(CellVector.CellKind.NUMBER, CellVector.CellKind.TEXT);
    }
}
