package io.pumphouse.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
    private final Rows rows = new Rows()
            .column("a", "int", "6", "6", null, "6")
            .column("b", "int", "3", "0", "0", null)
            .column("typed", "string", "1", "x", "2", null);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
                    a / b                                      => 2 BAD_VALUE null null
                    a / b + a / b                              => 4 BAD_VALUE null null
                    REPLACENULL(a / b, 7)                      => 2 BAD_VALUE 7 7
                    b == 0 ? -1 : a / b                        => 2 -1 -1 null
                    b == 0 ? 1 / 0 : 5                         => 5 BAD_VALUE BAD_VALUE null
                    b != 0 ? (a > 0 ? 6 / b : 0) : 9           => 2 9 9 null
                    b != 0 && 6 / b > 1                        => true false false null
                    b == 0 || 6 / b > 2                        => false true true null
                    REPLACENULL(a, 6 / b)                      => 6 6 BAD_VALUE 6
                    COALESCE(b, a, 1 / 0)                      => 3 0 0 6
                    COALESCE(5, a)                             => 5 5 5 5
                    typed == 'x' ? 0 : (DT_I4)typed            => 1 0 2 null
                    (DT_I4)typed                               => 1 BAD_VALUE 2 null
                    TOKENCOUNT(typed, ',')                     => 1 1 1 0
                    1 / 0                                      => BAD_VALUE BAD_VALUE BAD_VALUE BAD_VALUE
                    """)
    void rejectsOnlyRowsWhoseChosenBranchFails(String expression, String outcomes) {
        assertThat(rows.outcomes(expression)).containsExactly(outcomes.split(" ", -1));
    }

    @Test
    void takesCellsAsTextAndRejectsASpreadsheetsErrors() {
        CellVector cells = (CellVector) Vector.of(DataType.CELL, Arrays.asList(" x ", "1.5", "#N/A", null));
        cells.setKind(1, CellKind.NUMBER);
        cells.setKind(2, CellKind.ERROR);
        rows.column("cell", cells);

        assertThat(rows.evaluate("cell")).isSameAs(cells);
        assertThat(rows.outcomes("TRIM(cell) + '!'")).containsExactly("x!", "1.5!", "BAD_VALUE", "null");
        assertThat(rows.outcomes("cell == '1.5'")).containsExactly("false", "true", "BAD_VALUE", "null");
        assertThat(rows.outcomes("ISNULL(cell)")).containsExactly("false", "false", "BAD_VALUE", "true");
        assertThat(rows.outcomes("REPLACENULL(cell, '-')")).containsExactly(" x ", "1.5", "BAD_VALUE", "-");
        assertThat(rows.outcomes("(DT_NUMERIC,5,2)cell")).containsExactly("BAD_VALUE", "1.50", "BAD_VALUE", "null");
        assertThat(((CellVector) rows.evaluate("COALESCE(cell, cell)")).kind(1)).isEqualTo(CellKind.NUMBER);
    }

    @Test
    void aConditionNamesTheColumnThatHeldTheBadValue() {
        RowErrors errors = new RowErrors();
        rows.compile("a > 0 && (DT_I4)typed > 0").evaluate(rows.batch(), rows.variables(), errors, null);
        assertThat(errors.list()).extracting(RowErrors.RowError::column).containsExactly("typed");
    }

    @Test
    void neverReadsDataMonthFirstByDefault() {
        Rows dates = new Rows().column("day", "cell", "05/06/2024");
        assertThatThrownBy(() -> dates.evaluate("(DT_DBDATE)TRIM(day)")).hasMessageContaining("05/06/2024");
        assertThat(dates.outcomes("PARSEDATE(day, 'dd/MM/yyyy')")).containsExactly("2024-06-05");
    }

    @Test
    void aRoundedAmountLoadsIntoAColumnOfItsPlaces() {
        Vector amounts = new Rows()
                .column("quantity", "int", "3", "-3", "7")
                .column("price", "decimal(10,2)", "0.35", "0.35", "19.99")
                .column("discount", "decimal(4,2)", "0.10", "0.10", null)
                .evaluate("ROUND(quantity * price * (1 - REPLACENULL(discount, 0)), 2)");
        RowErrors errors = new RowErrors();
        Vector loaded = Conversions.between(amounts.type(), DataType.decimal(14, 2), "amount")
                .apply(amounts, errors);

        assertThat(errors.list()).isEmpty();
        assertThat(IntStream.range(0, 3).mapToObj(loaded::text)).containsExactly("0.95", "-0.95", "139.93");
    }

    @Test
    void trimmingCopiesNoText() {
        BytesVector names = (BytesVector) Vector.of(DataType.STRING, List.of(" Zoë "));
        BytesVector trimmed = (BytesVector) new Rows().column("name", names).evaluate("TRIM(name)");
        assertThat(trimmed.string(0)).isEqualTo("Zoë");
        assertThat(trimmed.data()).isSameAs(names.data());
    }

    @Test
    void concurrentRunsKeepTheirOwnVariablesAndBatchSizes() {
        rows.variable("run", Value.of(0));
        CompiledExpression sum = rows.compile("a + @run * 2");
        CompiledExpression alone = rows.compile("@run");
        IntStream.range(0, 2_000).parallel().forEach(run -> {
            int size = run % 7;
            Rows own = new Rows()
                    .column("a", new Value(DataType.INT, 1).repeat(size))
                    .variable("run", Value.of(run / 10));
            assertThat(own.outcomes(sum)).isEqualTo(Collections.nCopies(size, String.valueOf(1 + run / 10 * 2)));
            assertThat(own.outcomes(alone)).isEqualTo(Collections.nCopies(size, String.valueOf(run / 10)));
        });
    }
}
