package io.pumphouse.api.convert;

import static io.pumphouse.api.convert.CellFile.declare;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextToTemporalTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            date; 2024-01-31|2024/1/5|2024.02.29|2024-01-31 00:00:00|0001-01-01; 2024-01-31|2024-01-05|2024-02-29|2024-01-31|0001-01-01
            date; 2024-01-31|2023-02-29|0000-01-01|2024-01-3x|20240131|09:30; 2024-01-31|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE|BAD_VALUE
            date; 2024-01-31T00:00|2024-01-31T09:30|NUMBER:45000; 2024-01-31|PRECISION_LOSS|BAD_VALUE
            date; 5 March 2024|05-MAR-24|Sept. 5, 2024|1st Aug 2024|31JAN2024|March 2024; 2024-03-05|2024-03-05|2024-09-05|2024-08-01|2024-01-31|BAD_VALUE
            date; 05/06/2024|1/2/2024|25/06/2024|06/25/2024|30/02/2024; 2024-06-05|2024-02-01|2024-06-25|MIXED_SPELLING|BAD_VALUE
            date; 05/06/2024|1/2/2024|06/25/2024|25/06/24; 2024-05-06|2024-01-02|2024-06-25|MIXED_SPELLING
            date; 05/05/2024|05/06/2024|2024-06-25|25 Jun 2024; 2024-05-05|AMBIGUOUS_VALUE|2024-06-25|2024-06-25
            date; 25/06/24|26/06/24; AMBIGUOUS_VALUE|AMBIGUOUS_VALUE
            date; 25/06/24|25.06.68; 2024-06-25|1968-06-25
            date; 6/5/24|6/25/24; 2024-06-05|2024-06-25
            timestamp; 2024-03-31 02:30|2024-03-31T02:30:15.25|2024-03-31; 2024-03-31T02:30:00|2024-03-31T02:30:15.25|2024-03-31T00:00:00
            timestamp; 1/31/2024 12:05 AM|Jan 31 2024  9:30PM|1/31/2024 13:00 PM; 2024-01-31T00:05:00|2024-01-31T21:30:00|BAD_VALUE
            timestamp; 2024-01-31 23:59:59|2024-01-31 24:00:00|2024-01-31 23:59:60; 2024-01-31T23:59:59|BAD_VALUE|BAD_VALUE
            timestamp; 2024-01-31T09:30:00.1234560|2024-01-31T09:30:00.0000000001|2024-01-31T09:30:00Z; 2024-01-31T09:30:00.123456|PRECISION_LOSS|PRECISION_LOSS
            timestamp(0); 2024-01-31T09:30:00.000|2024-01-31T09:30:00.500; 2024-01-31T09:30:00|PRECISION_LOSS
            timestamptz; 2024-01-31T09:30:00Z|2024-01-31 09:30-05:00|2024-01-31 09:30:00+0530; 2024-01-31T09:30:00Z|2024-01-31T14:30:00Z|2024-01-31T04:00:00Z
            timestamptz; 2024-01-31T09:30:00|0001-01-01T00:00+01|2024-01-31T09:30+19; AMBIGUOUS_VALUE|OUT_OF_RANGE|BAD_VALUE
            time; 9:30|12 pm|23:59:59.999999|9|2024-01-31T09:30|09:30Z; 09:30:00|12:00:00|23:59:59.999999|BAD_VALUE|BAD_VALUE|BAD_VALUE
            """)
    void settlesSpellingsByTheWholeColumn(String type, String cells, String expected) {
        assertThat(CellFile.of(cells).convert(type)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            date; dd/MM/yyyy;; 05/06/2024|5/6/2024|30/02/2024|06/25/2024|05-06-2024; 2024-06-05|2024-06-05|BAD_VALUE|BAD_VALUE|BAD_VALUE
            date; dd/MM/yyyy;; 01/07/68|01/07/1968|01/07/49|01/07/50|01/07/196; 1968-07-01|1968-07-01|2049-07-01|1950-07-01|BAD_VALUE
            date; dd/MM/yy;; 01/07/68|01/07/2068; 1968-07-01|2068-07-01
            date; dd/MM/yyyy;; 2024-06-05|TEMPORAL:2024-06-05|NUMBER:45000; 2024-06-05|2024-06-05|BAD_VALUE
            date; yyyy-dd-MM;; 2024-06-05|2024-06-25|TEMPORAL:2024-06-05; 2024-05-06|BAD_VALUE|2024-06-05
            date; yyyy/MM/dd;; 25/06/24; BAD_VALUE
            date; yyyyMMdd;; 20240131|NUMBER:20240131|2024131; 2024-01-31|2024-01-31|BAD_VALUE
            date; yyyy.MM;; 2024.10|NUMBER:2024.1; 2024-10-01|BAD_VALUE
            date; d. MMMM yyyy; de-DE; 5. März 2024|5. OKT. 2024; 2024-03-05|2024-10-05
            date;; fr-FR; 5 févr. 2024|05/06/2024; 2024-02-05|2024-06-05
            date;; en-US; 05/06/2024|25/06/2024; 2024-05-06|BAD_VALUE
            date;; en; 05/06/2024; AMBIGUOUS_VALUE
            date; EEE, dd MMM yy;; Mon, 1 Jul 68|Tue, 01 Jul 68; 1968-07-01|BAD_VALUE
            date; yyyyDDD;; 2024060; 2024-02-29
            timestamp; dd/MM/yyyy[ HH:mm];; 31/01/2024|31/01/2024 9:30|30/02/2024; 2024-01-31T00:00:00|2024-01-31T09:30:00|BAD_VALUE
            timestamp; M/d/yyyy h:mm a;; 1/31/2024 12:30 am; 2024-01-31T00:30:00
            timestamp; yyyyMMddHHmmssSSS;; 20240131093015250; 2024-01-31T09:30:15.25
            timestamptz; yyyy-MM-dd'T'HH:mmXXX;; 2024-01-31T09:30+01:00; 2024-01-31T08:30:00Z
            timestamptz; yyyy-MM-dd HH:mm VV;; 2024-07-01 09:30 Europe/Berlin|2024-03-31 02:30 Europe/Berlin; 2024-07-01T07:30:00Z|BAD_VALUE
            time; HHmm;; 0930|09:30:00|930; 09:30:00|09:30:00|BAD_VALUE
            """)
    void followsADeclaration(
            String type, @Nullable String format, @Nullable String locale, String cells, String expected) {
        assertThat(CellFile.of(cells).convert(declare(type, format, locale))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            date; dd/mm/yyyy; write MM for the month
            timestamp; yyyy-mm-dd HH:mm; write MM for the month
            timestamp; yyyy-MM-dd HH:MM; write mm for minutes
            time; HH:MM; write mm for minutes
            date; YYYY-MM-dd; write yyyy
            date; DD/MM/yyyy; write dd
            timestamp; yyyy-MM-dd hh:mm; write HH for 24 hours
            timestamp; yyyy-MM-dd HH:mm:SS; write ss for seconds
            timestamp; yyyy-MM-ddTHH:mm; single quotes
            timestamptz; yyyy-MM-dd HH:mm z; several zones
            date; dd/MM; lacks a year
            date; dd/MM/yyyy]; has no [
            date; dd 'of MM yyyy; never closed
            time; dd/MM/yyyy; does not suit
            int; 0.00; declare a 'locale'
            """)
    void flagsSlipsInAFormat(String type, String format, String mend) {
        assertThatThrownBy(() -> Conversions.between(DataType.CELL, declare(type, format, null), "value"))
                .isInstanceOfSatisfying(
                        PumphouseException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.BAD_SETTING))
                .hasMessageContaining(mend);
    }

    @Test
    void namesTheRowThatSettledTheOrder() {
        CellFile file = CellFile.of("05/06/2024|25/06/2024|06/26/2024");
        file.convert("date");
        assertThat(file.problems)
                .containsExactly(
                        "'06/26/2024' is written with the month first, but '25/06/2024' in row 3 has the day first; write the whole column one way, or declare its 'format'");
        assertThat(file.rereads).isOne();
    }

    @Test
    void usesOnlyADeclaredZoneAndRefusesTimesThatItSkipsOrRepeats() {
        ColumnDeclaration berlin = new ColumnDeclaration(
                DataType.TIMESTAMPTZ, null, null, List.of(), List.of(), false, false, "Europe/Berlin");
        assertThat(CellFile.of("2024-07-01 12:00|2024-03-31 02:30|2024-10-27 02:30")
                        .convert(berlin))
                .isEqualTo("2024-07-01T10:00:00Z|BAD_VALUE|AMBIGUOUS_VALUE");
        assertThat(CellFile.of("2024-07-01T10:00Z").convert(berlin.withType(DataType.TIMESTAMP)))
                .isEqualTo("2024-07-01T12:00:00");
    }

    @Test
    void roundsPlacesOfASecondOnlyWhenAsked() {
        assertThat(CellFile.of("2024-12-31T23:59:59.5|9999-12-31T23:59:59.5")
                        .convert(CellFile.rounding("timestamp(0)")))
                .isEqualTo("2025-01-01T00:00:00|OUT_OF_RANGE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"dd/MM/yyyy HH:mm:ss", "M/d/yyyy h:mm:ss a", "yyyy-MM-dd'T'HH:mm:ss.SSS", "d MMM yyyy HH:mm:ss"})
    void readsWhatTheJdkWritesWithOrWithoutTheFormat(String pattern) {
        Random random = new Random(2);
        List<LocalDateTime> times = Stream.generate(
                        () -> LocalDate.ofEpochDay(random.nextLong(Dates.FIRST_DAY, Dates.LAST_DAY))
                                .atStartOfDay()
                                .plusSeconds(random.nextInt(86_400)))
                .limit(2000)
                .toList();
        CellFile file = new CellFile(List.of(times.stream()
                .map(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)::format)
                .toList()));
        String expected = times.stream()
                .map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format)
                .collect(Collectors.joining("|"));
        assertThat(file.convert("timestamp")).isEqualTo(expected);
        assertThat(file.convert(declare("timestamp", pattern, null))).isEqualTo(expected);
    }
}
