package io.pumphouse.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Formula;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistakesTest {
    private final Rows rows = new Rows()
            .column("net", "cell", "1")
            .column("Unit Price", "cell", "1")
            .column("name", "string", "a")
            .column("count", "int", "1")
            .column("shipped", "date", "2024-01-31")
            .variable("department", Value.of("sales"));

    /** A section sign marks the place that the message must point at. */
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "mistakes.txt", delimiterString = "=>", quoteCharacter = '`')
    void pointsAtTheMistakeAndGivesTheMend(String marked, ErrorCode code, String words) {
        assertThatThrownBy(() -> rows.compile(marked.replace("§", "")))
                .isInstanceOfSatisfying(
                        PumphouseException.class, e -> assertThat(e.code()).isEqualTo(code))
                .hasMessageStartingWith("load.yaml:7:" + (11 + marked.indexOf('§')) + ": ")
                .hasMessageContaining("; ")
                .hasMessageContaining(words);
    }

    @Test
    void countsTheLinesOfABlock() {
        assertThatThrownBy(() -> rows.compile("count > 1\n  && nmae == 'a'"))
                .hasMessageStartingWith("load.yaml:8:16: ");
    }

    @Test
    void namesTheCharacterWhereThereIsNoFile() {
        assertThatThrownBy(() -> Expression.parse(new Formula("1 = 2", Location.named("eval"))))
                .hasMessageStartingWith("eval, character 3: ");
    }

    @Test
    void checksVariablesBeforeColumnsAreKnown() {
        Expression expression = Expression.parse(Rows.formula("anything + UPPER(@departmnt)"));
        expression.checkVariables(Map.of("departmnt", DataType.STRING));
        assertThatThrownBy(() -> expression.checkVariables(rows.variableTypes()))
                .hasMessage("load.yaml:7:28: no variable 'departmnt'; did you mean 'department'?");
    }

    @Test
    void aScalarFailsAtItsExpression() {
        CompiledExpression expression =
                Expression.parse(Rows.formula("1 / LEN(LEFT(department, 0))")).compile(rows.variableTypes());
        assertThatThrownBy(() -> expression.evaluate(rows.variables()))
                .hasMessageStartingWith("load.yaml:7:11: '1' is divided by zero");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "-", "ABS(", "1+", "(DT_I4)", "TRUE?1:", "TRUE?"})
    void refusesEndlessNesting(String step) {
        assertThatThrownBy(() -> rows.compile(step.repeat(5_000) + "1"))
                .hasMessageContaining("more than 500 levels deep");
    }

    @Test
    void evaluatesTheDeepestExpressionAllowed() {
        assertThat(rows.outcomes("ABS(".repeat(499) + "count" + ")".repeat(499)))
                .containsExactly("1");
        assertThat(rows.outcomes("count" + "+1.0".repeat(499))).containsExactly("500.0");
    }

    @Test
    void refusesAnEndlessExpression() {
        assertThatThrownBy(() -> rows.compile("'" + "a".repeat(70_000) + "'"))
                .hasMessageContaining("longer than 65,536");
    }

    @Test
    void anyJumbleGivesAValueOfItsTypeOrAPlainMessage() {
        List<String> values = List.of(
                "net",
                "name",
                "count",
                "shipped",
                "@department",
                "0",
                "-1",
                "2147483647",
                "9223372036854775807",
                "1.5",
                "3UL",
                "1E300L",
                "2.5F",
                "TRUE",
                "''",
                "'d'",
                "'en-GB'",
                "NULL(DT_I4)",
                "(DT_DATE)2",
                "(DT_CY)1",
                "(DT_DBTIME)'10:00:00'",
                "NULL(DT_GUID)",
                "(DT_IMAGE)'00ff'",
                "'",
                "[",
                "\\",
                ")",
                "@");
        Random random = new Random(1);
        int evaluated = 0;
        for (int i = 0; i < 30_000; i++) {
            String expression = jumble(random, values, 1 + i % 3);
            try {
                assertThat(rows.outcomes(expression)).hasSize(1);
                evaluated++;
            } catch (PumphouseException e) {
                assertThat(e)
                        .as(expression)
                        .hasMessageStartingWith("load.yaml:7:")
                        .hasMessageContaining("; ");
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(expression, e);
            }
        }
        assertThat(evaluated).isGreaterThan(2_000);
    }

    private static String jumble(Random random, List<String> values, int depth) {
        if (depth == 0) {
            return pick(random, values);
        }
        Supplier<String> part = () -> jumble(random, values, random.nextInt(depth));
        return switch (random.nextInt(6)) {
            case 0, 1 ->
                "(" + part.get() + pick(random, List.of(Operator.values())).symbol() + part.get() + ")";
            case 2 -> "(" + pick(random, List.of("TRUE", "count > 1")) + "?" + part.get() + ":" + part.get() + ")";
            case 3 ->
                "(" + pick(random, List.of(SsisType.values())) + pick(random, List.of("", "", ",3", ",5,2")) + ")"
                        + part.get();
            default ->
                pick(random, List.copyOf(Builtins.names()))
                        + Stream.generate(part).limit(1 + random.nextInt(3)).collect(Collectors.joining(",", "(", ")"));
        };
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
