package io.pumphouse.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the kernels that work on longs and bytes with the JDK. */
class KernelPropertiesTest {
    private static final int ROWS = 4_000;

    private final Random random = new Random(7);

    @Test
    void decimalsMatchBigDecimalOnBothSidesOfTheCompactLimit() {
        List<BigDecimal> a = Stream.generate(this::decimal).limit(ROWS).toList();
        List<BigDecimal> b = Stream.generate(this::decimal)
                .filter(value -> value.signum() != 0)
                .limit(ROWS)
                .toList();
        Rows rows = new Rows().column("a", Vector.of(DataType.DECIMAL, a)).column("b", Vector.of(DataType.DECIMAL, b));
        Map<String, BinaryOperator<BigDecimal>> rules = Map.of(
                "a + b", BigDecimal::add,
                "a - b", BigDecimal::subtract,
                "a * b", BigDecimal::multiply,
                "a / b",
                        (x, y) -> x.divide(y, Math.max(18, x.scale()), RoundingMode.HALF_UP)
                                .stripTrailingZeros(),
                "-a", (x, y) -> x.negate(),
                "a < b ? a : b", BigDecimal::min,
                "ROUND(a, 2)", (x, y) -> x.setScale(Math.min(2, x.scale()), RoundingMode.HALF_UP),
                "FLOOR(a)", (x, y) -> x.setScale(0, RoundingMode.FLOOR),
                "CEILING(a)", (x, y) -> x.setScale(0, RoundingMode.CEILING));
        rules.forEach((expression, rule) -> assertThat(rows.outcomes(expression))
                .as(expression)
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(row -> rule.apply(a.get(row), b.get(row)))
                        .map(value -> value.precision() - value.scale() > 38 ? "OUT_OF_RANGE" : value.toPlainString())
                        .toList()));
    }

    @Test
    void longsMatchBigIntegerOrOverflow() {
        Supplier<Long> any =
                () -> random.nextInt(20) == 0 ? Long.MIN_VALUE : (random.nextLong() >> random.nextInt(64)) | 1;
        List<Long> a = Stream.generate(any).limit(ROWS).toList();
        List<Long> b = Stream.generate(any).limit(ROWS).toList();
        Rows rows = new Rows().column("a", Vector.of(DataType.LONG, a)).column("b", Vector.of(DataType.LONG, b));
        Map<String, BinaryOperator<BigInteger>> rules = Map.of(
                "a + b", BigInteger::add,
                "a - b", BigInteger::subtract,
                "a * b", BigInteger::multiply,
                "a / b", BigInteger::divide,
                "a % b", BigInteger::remainder,
                "ABS(a)", (x, y) -> x.abs());
        rules.forEach((expression, rule) -> assertThat(rows.outcomes(expression))
                .as(expression)
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(row -> rule.apply(BigInteger.valueOf(a.get(row)), BigInteger.valueOf(b.get(row))))
                        .map(value -> value.bitLength() < Long.SIZE ? value.toString() : "OUT_OF_RANGE")
                        .toList()));
    }

    @Test
    void letterCaseMatchesTheJdkForEveryCharacter() {
        List<String> texts = IntStream.range(0, 0x1_1000)
                .filter(character -> Character.getType(character) != Character.SURROGATE)
                .mapToObj(Character::toString)
                .flatMap(character -> Stream.of(character.repeat(3), "aZ" + character))
                .toList();
        Rows rows = new Rows().column("text", Vector.of(DataType.STRING, texts));
        assertThat(rows.outcomes("UPPER(text)"))
                .isEqualTo(texts.stream()
                        .map(text -> text.toUpperCase(Locale.ROOT))
                        .toList());
        assertThat(rows.outcomes("LOWER(text)"))
                .isEqualTo(texts.stream()
                        .map(text -> text.toLowerCase(Locale.ROOT))
                        .toList());
    }

    private BigDecimal decimal() {
        BigInteger digits = new BigInteger(random.nextInt(72), random);
        return new BigDecimal(
                random.nextBoolean() ? digits : digits.negate(), random.nextInt(random.nextBoolean() ? 5 : 21));
    }
}
