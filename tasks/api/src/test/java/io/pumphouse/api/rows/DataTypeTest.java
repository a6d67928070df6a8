package io.pumphouse.api.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.PumphouseException;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataTypeTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"string", "string(20)", "decimal", "decimal(38,2)", "timestamp", "timestamptz(3)", "time(0)"})
    void printsAsItIsDeclared(String text) {
        assertThat(DataType.parse(text))
                .hasToString(text)
                .isEqualTo(DataType.parse(" " + text.toUpperCase(Locale.ROOT)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "strng; did you mean",
                "decimal(12; quote the type",
                "decimal(39,2); 1 to 38",
                "decimal(2,3); 1 to 38",
                "int(4); write int",
                "cell; is not a type"
            })
    void saysHowToMendABadType(String text, String mend) {
        assertThatThrownBy(() -> DataType.parse(text))
                .isInstanceOf(PumphouseException.class)
                .hasMessageContaining(mend);
    }
}
