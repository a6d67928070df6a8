package io.pumphouse.expression;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ValuesTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "values.txt", delimiterString = "=>", quoteCharacter = '`')
    void givesTheValueOrRejectsTheRow(String expression, String outcome, String type) {
        Rows rows = new Rows();
        assertThat(rows.outcomes(expression)).containsExactly(outcome);
        assertThat(rows.compile(expression).type()).hasToString(type);
    }

    @Test
    void ignoresTheMachinesLocale() {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(
                            new Rows()
                                    .outcomes(
                                            "trim(upper('i€') + FORMAT(1.5, '0.0') + (dt_wstr,2)DATEPART('MI', (dt_date)0.51))"))
                    .containsExactly("I€1.514");
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void readsTheClock() {
        LocalDateTime before = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
        LocalDateTime read = (LocalDateTime) new Rows().evaluate("GETUTCDATE()").boxed(0);
        assertThat(read).isBetween(before, LocalDateTime.now(ZoneOffset.UTC));
    }

    @Test
    void theManualListsEveryFunction() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("pumphouse.checkout"), "docs/expressions.md"));
        for (String name : Builtins.names()) {
            assertThat(manual)
                    .contains("`" + requireNonNull(Builtins.named(name)).usage() + "`");
        }
    }
}
