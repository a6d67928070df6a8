package io.pumphouse.api.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellTypesTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1|2||-3|0; long
            1|2|3|4|K9; string
            501|7|00501; string
            +441234|+15550100; string
            12E3|14E5; string
            192.168.100.200|10.100.100.100; string
            12345678901234567890; string
            1|2|3.5|18.75; decimal
            1.5E-7|3; decimal
            $5|$6; decimal
            $5|€6; string
            1,234|1,234,567; long
            1.234|1 000|2,5; decimal
            1.5|2,5; string
            NUMBER:1|NUMBER:2|ERROR:#N/A|3; long
            NUMBER:1|NUMBER:1.234; decimal
            TRUE|BOOLEAN:false; boolean
            NO|NO; string
            || |; string
            |||late; string
            05/06/2024|2024-01-01|25/06/2024; date
            25/06/2024|06/25/2024; string
            1.13.10|1.14.10; string
            TEMPORAL:2024-01-31|TEMPORAL:2024-01-31T09:30:00; timestamp
            2024-01-31T09:30:00Z; timestamptz
            2024-01-31T09:30:00Z|2024-01-31T09:30:00; string
            2024-01-31T09:30:00.1234567; string
            09:30|9 PM; time
            123e4567-e89b-12d3-a456-426614174000; uuid
            """)
    void findsATypeThatEveryValueConvertsTo(String cells, String type) {
        CellFile file = CellFile.of(cells);
        assertThat(CellTypes.infer(file.cells(0))).containsExactly(DataType.parse(type));
        file.convert(type);
        assertThat(file.problems).allMatch(problem -> problem.contains("spreadsheet's error"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"2,750; decimal", "01/02/2024; date"})
    void typesAnUnsettledColumnSoThatItsLoadNamesTheSetting(String cells, String type) {
        CellFile file = CellFile.of(cells);
        assertThat(CellTypes.infer(file.cells(0))).containsExactly(DataType.parse(type));
        assertThat(file.convert(type)).isEqualTo("AMBIGUOUS_VALUE");
    }

    @Test
    void readsAFileOnceForAllItsColumns() {
        CellFile file = new CellFile(List.of(List.of("1", "2", "x"), List.of("1", "2", "0.5")));
        assertThat(CellTypes.infer(file.cells(0))).containsExactly(DataType.STRING, DataType.DECIMAL);
        assertThat(file.rereads).isOne();
        assertThat(file.open).isZero();
    }
}
