package io.pumphouse.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The model-labelled cases worked out from the SSIS manual. */
class SsisVectorsTest {
    @TestFactory
    Stream<DynamicTest> givesTheValueAndTypeThatTheManualImplies() throws IOException {
        Path file = Path.of(System.getProperty("pumphouse.checkout"))
                .resolveSibling("shared/reference/ssis-expressions.tsv");
        assumeTrue(Files.exists(file), "the SSIS vectors are not beside this checkout");
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(fields -> DynamicTest.dynamicTest(fields[0] + " " + fields[1], () -> check(fields)));
    }

    private static void check(String[] fields) {
        Rows rows = inputs(fields[2]);
        String expected = fields[3];
        if (expected.equals("ERROR")) {
            assertThatThrownBy(() -> rows.evaluate(fields[1])).as(fields[0]).isInstanceOf(PumphouseException.class);
            return;
        }
        Value actual = rows.evaluate(fields[1]).value(0);
        assertThat(rows.compile(fields[1]).ssisType().name()).as(fields[0]).isEqualTo(fields[4]);
        Object wanted = value(actual.type(), expected).boxed();
        if (wanted instanceof Double number) {
            assertThat((Double) actual.boxed()).as(fields[0]).isCloseTo(number, within(Math.abs(number) * 1e-12));
        } else if (wanted instanceof BigDecimal number) {
            assertThat((BigDecimal) actual.boxed()).as(fields[0]).isEqualByComparingTo(number);
        } else {
            assertThat(actual.boxed()).as(fields[0]).isEqualTo(wanted);
        }
    }

    private static Rows inputs(String inputs) {
        Rows rows = new Rows();
        for (String input : inputs.isEmpty() ? new String[0] : inputs.split(" ; ", -1)) {
            int typeStart = input.indexOf(":DT_");
            int valueStart = input.indexOf('=');
            DataType type =
                    SsisType.valueOf(input.substring(typeStart + 1, valueStart)).data();
            Value value = value(type, input.substring(valueStart + 1));
            if (input.startsWith("@")) {
                rows.variable(input.substring(1, typeStart), value);
            } else {
                rows.column(input.substring(0, typeStart), value.repeat(1));
            }
        }
        return rows;
    }

    private static Value value(DataType type, String written) {
        if (written.equals("NULL")) {
            return new Value(type, null);
        }
        if (written.startsWith("\"")) {
            return Value.of(written.substring(1, written.length() - 1).translateEscapes());
        }
        return Conversions.parse(written, ColumnDeclaration.of(type));
    }
}
