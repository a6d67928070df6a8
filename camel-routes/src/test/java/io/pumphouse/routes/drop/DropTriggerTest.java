package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.engine.config.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DropTriggerTest {
    private final Triggers triggers = new Triggers(new Folder("inbox", Path.of("inbox")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.csv                        | Sales.CSV                 | {}
            *.csv                        | a/sales.csv               |
            **/*.csv                     | sales.csv                 | {}
            a/**/s?.csv                  | a/b/c/s1.csv              | {}
            a+(1).csv                    | a+(1).csv                 | {}
            {department}/*.csv           | North Sea/a.csv           | {department=North Sea}
            {department}_*.csv           | hr_march_final.csv        | {department=hr}
            s-{day:yyyy-MM}.csv          | s-2024-03.csv             | {day=2024-03-01}
            s-{day:yyyy-MM}.csv          | s-24-03.csv               |
            s {day:MMM yyyy}.csv         | s Mar 2024.csv            | {day=2024-03-01}
            {day:yyyy/MM/dd}/*.csv       | 2024/02/29/a.csv          | {day=2024-02-29}
            {department}{day:ddMMyyyy}.x | hr201022024.x             | {day=2024-02-01, department=hr2}
            """)
    void aPatternMatchesPathsAndCapturesValues(String written, String path, @Nullable String values) {
        PathPattern pattern =
                triggers.prepare("ready: rename, pattern: '" + written + "'").pattern();
        assertThat(pattern.matches(path) ? new TreeMap<>(pattern.values(path)).toString() : null)
                .isEqualTo(values);
    }

    @Test
    void onlyFoldersThatCouldHoldAMatchAreEntered() {
        PathPattern pattern =
                triggers.prepare("pattern: 'expenses/{department}/*.xlsx'").pattern();
        assertThat(Stream.of("Expenses", "expenses/hr", "expenses/hr/old", "sales", "exp")
                        .filter(pattern::reachesInto))
                .containsExactly("Expenses", "expenses/hr");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pattern: '*.csv'                                  | nothing says when an upload has ended
            pattern: '{departmnt}/*.xlsx'                     | did you mean 'department'?
            pattern: '{file}.xlsx'                            | {file} is no parameter that a name can set
            pattern: '{day}/{day}.xlsx'                       | captures 'day' twice
            pattern: '{department:yyyy}.xlsx'                 | give it 'type: date'
            pattern: '{day:yyyy-mm}.xlsx'                     | yyyy-mm
            pattern: '{day.xlsx'                              | without its partner
            pattern: '../*.xlsx'                              | not a path inside
            pattern: 'done/*.xlsx'                            | where drops are moved to
            pattern: '*.tmp', ready: rename                   | never loaded
            pattern: '*.csv', ready: {marker: done}           | one * for the name
            pattern: '*.csv', ready: {marker: '*.ok', quiet: 1s} | exactly one rule
            pattern: '*.zip', poll: 0s                        | too short
            """)
    void aMistakeIsRefusedInPlainWords(String settings, String words) {
        assertThatThrownBy(() -> triggers.prepare(settings))
                .isInstanceOf(PumphouseException.class)
                .hasMessageContaining(words);
    }

    @Test
    void everyRequiredParameterMustBeFilled() {
        TriggerScope.Parameter region = new TriggerScope.Parameter("region", DataType.STRING, false, true);
        TriggerScope.Parameter second = new TriggerScope.Parameter("rates", DataType.STRING, true, true);
        assertThatThrownBy(() -> prepareWith(Triggers.FILE, region))
                .hasMessageContaining("put {region} in the pattern");
        assertThatThrownBy(() -> prepareWith(Triggers.FILE, second)).hasMessageContaining("the package has several");
        assertThatThrownBy(this::prepareWith).hasMessageContaining("no parameter for the dropped file");
    }

    @Test
    void aStoreOfWholeFilesNeedsNoRule() {
        assertThat(new Triggers(new Folder("inbox", Path.of("inbox"), true))
                        .prepare("pattern: '*.csv'")
                        .readiness())
                .isEqualTo(new Readiness.AtOnce());
    }

    @Test
    void theQueueDependsOnlyOnPackageAndConnection() {
        assertThat(triggers.prepare("pattern: '*.zip'").queue())
                .matches("pumphouse\\.drop\\.sales\\.[0-9a-f]{8}")
                .isEqualTo(triggers.prepare("pattern: '*.zip', poll: 1m, ready: rename")
                        .queue())
                .isEqualTo(triggers.prepare("pattern: 'a/*.zip'").queue());
    }

    @Test
    void aParameterWithItsOwnFormatGetsTheTextAsItIs() {
        ColumnDeclaration month =
                new ColumnDeclaration(DataType.DATE, "MM.yyyy", null, List.of(), List.of(), false, false);
        Triggers monthly = new Triggers(
                triggers.store(),
                new DropTrigger(),
                List.of(Triggers.FILE, new TriggerScope.Parameter("month", month, false, true)));
        assertThat(monthly.prepare("pattern: '{month}*.zip'").pattern().values("03.2024 final.zip"))
                .containsEntry("month", "03.2024");
        assertThatThrownBy(() -> monthly.prepare("pattern: '{month:yyyyMM}.zip'"))
                .hasMessageContaining("keep one of the two");
    }

    private void prepareWith(TriggerScope.Parameter... parameters) {
        new Triggers(triggers.store(), new DropTrigger(), List.of(parameters)).prepare("pattern: '*.zip'");
    }
}
