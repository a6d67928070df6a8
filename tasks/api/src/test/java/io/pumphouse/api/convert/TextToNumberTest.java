package io.pumphouse.api.convert;

import static io.pumphouse.api.convert.CellFile.declare;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.DataType;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextToNumberTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            int; 7|-7|+7|007|3.0|1e3|  12\u00a0|| |−4; 7|-7|7|7|3|1000|12|null|null|-4
            int; 2147483647|2147483648|-2147483648|-2147483649; 2147483647|OUT_OF_RANGE|-2147483648|OUT_OF_RANGE
            int; 3.5|seven|-|.|1e|1 2|--1|(1|0x1F|5¢; PRECISION_LOSS|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE
            long; 9007199254740993|9223372036854775807|-9223372036854775808; 9007199254740993|9223372036854775807|-9223372036854775808
            long; 9223372036854775808|18446744073709551617; OUT_OF_RANGE|OUT_OF_RANGE
            long; 1e999999999999|1e-999999999|0e999999999; OUT_OF_RANGE|PRECISION_LOSS|0
            decimal(5,2); 3.5|18.75|1.500|1.005|999.99|1000|.5|1.2.3; 3.50|18.75|1.50|PRECISION_LOSS|999.99|OUT_OF_RANGE|0.50|BAD_VALUE
            decimal(38,20); 123456789012345678.5|1234567890123456789; 123456789012345678.50000000000000000000|OUT_OF_RANGE
            decimal; 3.50|1e-3|1e38|1e-39; 3.50|0.001|OUT_OF_RANGE|PRECISION_LOSS
            decimal; $1,204.50|($5.25)|$(5)|-$5|$-5|5.25-|12.5%|(3%)|12,34,567.5; 1204.50|-5.25|-5|-5|-5|-5.25|0.125|-0.03|1234567.5
            decimal; 1.204,50 €|1 204,5|1\u202f204\u00a0000|1'204,5|,5; 1204.50|1204.5|1204000|1204.5|0.5
            decimal; 1,23,4|1,2345.6|0,123.5|1.234,567.8|1 234'567|1,234,56; BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE
            decimal; $5|€5|5; 5|BAD_VALUE|5
            double; 0.1|1.5E-7|0.10000000000000001|NaN|-Infinity|1e999|1e-999; 0.1|0.00000015|0.1|NaN|-Infinity|OUT_OF_RANGE|PRECISION_LOSS
            double; 9007199254740992|9007199254740993; 9007199254740992|PRECISION_LOSS
            decimal; NUMBER:1.234|BOOLEAN:true|ERROR:#DIV/0!|TEMPORAL:2024-01-31; 1.234|BAD_VALUE|BAD_VALUE|BAD_VALUE
            """)
    void readsNumbersAsPeopleWriteThem(String type, String cells, String expected) {
        assertThat(CellFile.of(cells).convert(type)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            2,750|3; AMBIGUOUS_VALUE|3
            1.234|5.678; AMBIGUOUS_VALUE|AMBIGUOUS_VALUE
            1.234|7|8|2.500,75; 1234|7|8|2500.75
            1.234|7|0.125; 1.234|7|0.125
            1.234|7|12.5; 1.234|7|12.5
            1.234|7|1234.567; 1.234|7|1234.567
            2,750|7|1,000,000; 2750|7|1000000
            2,750|7|0,5; 2.750|7|0.5
            1.234|NUMBER:0.5; AMBIGUOUS_VALUE|0.5
            0,5|NUMBER:1.234|1.234; 0.5|1.234|1234
            0,5|7|12.5; 0.5|7|MIXED_SPELLING
            """)
    void settlesTheDecimalMarkByTheWholeColumn(String cells, String expected) {
        assertThat(CellFile.of(cells).convert("decimal")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            de-DE; 1.204,50|2,750|1.234|12.5|NUMBER:12.5; 1204.50|2.750|1234|BAD_VALUE|12.5
            en-US; 2,750|1.234|0,5; 2750|1.234|BAD_VALUE
            fr-FR; 1 234,5|1.234; 1234.5|AMBIGUOUS_VALUE
            de-CH; 1’234.5|1.234; 1234.5|1.234
            """)
    void followsADeclaredLocale(String locale, String cells, String expected) {
        CellFile file = CellFile.of(cells);
        assertThat(file.convert(declare("decimal", null, locale))).isEqualTo(expected);
        assertThat(file.rereads).isZero();
    }

    @Test
    void rereadsOnceAndStopsAtTheFirstProof() {
        CellFile file = CellFile.of("1.234|2.345|3,5|4.567|5.678|6.789|7|8");
        file.convert("decimal");
        assertThat(List.of(file.rereads, file.batchesReread, file.open)).containsExactly(1, 2, 0);

        CellFile open = CellFile.of("1.234|2.345|3.456|4.567");
        open.convert("decimal");
        assertThat(open.rereads).isOne();
        assertThat(open.problems).hasSize(4).allMatch(problem -> problem.contains("'locale: de-DE'"));
    }

    @Test
    void namesTheRowThatSettledTheColumn() {
        CellFile file = CellFile.of("1|2|12.5|2.500,75|seven");
        file.convert("decimal");
        assertThat(file.problems)
                .containsExactly(
                        "'2.500,75' is written with a decimal comma, but '12.5' in row 4 has a decimal point; write the whole column one way, or declare its 'locale'",
                        "'seven' is not a number; mend the value, or list it under 'nulls'");
    }

    @Test
    void takesNoProofFromAnotherFileOrFromANullWord() {
        Conversion conversion = Conversions.between(
                DataType.CELL,
                new ColumnDeclaration(DataType.DECIMAL, null, null, List.of("-99.9"), List.of(), false, false),
                "value");
        assertThat(CellFile.of("0.5|1.234").convert(conversion)).isEqualTo("0.5|1.234");
        assertThat(CellFile.of("1.234|-99.9").convert(conversion)).isEqualTo("AMBIGUOUS_VALUE|null");
    }

    @Test
    void roundsHalfAwayFromZeroOnlyWhenAsked() {
        assertThat(CellFile.of("0.005|-1.005|9.995|0.00499999999999999999999")
                        .convert(CellFile.rounding("decimal(3,2)")))
                .isEqualTo("0.01|-1.01|OUT_OF_RANGE|0.00");
    }

    @Test
    void refusesAMillionDigits() {
        assertThat(CellFile.of("9".repeat(1_000_000)).convert("decimal")).isEqualTo("BAD_VALUE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH", "sv-SE"})
    void readsWhatTheJdkWritesForALocaleWithoutBeingTold(String locale) {
        Random random = new Random(1);
        NumberFormat format = NumberFormat.getInstance(Locale.forLanguageTag(locale));
        List<BigDecimal> numbers = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(4))
                                .setScale(3))
                .limit(2000)
                .toList();
        assertThat(new CellFile(List.of(numbers.stream().map(format::format).toList())).convert("decimal(30,3)"))
                .isEqualTo(numbers.stream().map(BigDecimal::toPlainString).collect(Collectors.joining("|")));
    }
}
