package io.pumphouse.pump;

import static io.pumphouse.pump.Harness.DATABASE;
import static io.pumphouse.pump.Harness.assertFails;
import static io.pumphouse.pump.Harness.name;
import static io.pumphouse.pump.Harness.source;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.component.Source;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadTest extends StepFixture {
    private static final ReadOptions.Layout AUTOMATIC = ReadOptions.Layout.AUTOMATIC;

    private Source.Plan declared(String content, boolean optional, String... aliases) {
        ColumnDeclaration column =
                new ColumnDeclaration(DataType.INT, null, null, List.of("NA"), List.of(aliases), optional, false);
        return step.read(source(step.file("in.csv", content), Map.of(name("net"), column)));
    }

    private Source.Plan query(String text) {
        Sql sql = new Sql(text, Location.named("query"));
        return step.read(Harness.settings(null, DATABASE, null, sql, null, Map.of(), AUTOMATIC));
    }

    @Test
    void convertsAndNamesDeclaredColumnsAndPassesTheRest() {
        assertThat(step.output(declared("Zip, NET \n007,007\n008,NA\n", false)))
                .containsExactly("Zip,net", "007,7", "008,");
    }

    @Test
    void findsAColumnByItsAliasAndReportsItByItsHeading() {
        step.maxErrors = 1;
        assertThat(step.output(declared("id,Net Amount\n1,5\n2,x\n", false, "net_amount")))
                .containsExactly("id,net", "1,5");
        assertThat(step.problems()).containsExactly("BAD_VALUE 3 Net Amount");
    }

    @Test
    void addsAnAbsentColumnOnlyIfItIsOptional() {
        assertThat(step.output(declared("id\n1\n", true))).containsExactly("id,net", "1,");
        assertFails(
                () -> step.output(declared("id,nett\n1,2\n", false)), ErrorCode.MISSING_COLUMN, "at net:", "'nett'?");
    }

    @Test
    void refusesTwoCandidates() {
        assertFails(
                () -> step.output(declared("net,amount\n1,2\n", false, "amount")),
                ErrorCode.AMBIGUOUS_COLUMN,
                "'net' or 'amount'");
        assertFails(
                () -> step.output(step.csv("net\n1\n", "net", "int", "NET", "long")),
                ErrorCode.AMBIGUOUS_COLUMN,
                "both declare");
    }

    @Test
    void convertsAndRejectsOutsideAFlowToo() {
        List<RejectedRow> rejects = new ArrayList<>();
        try (RowReader reader = step.csv("n\n01\nx\n", "n", "int").open(step.context())) {
            Batch batch = reader.next(rejects::add);
            assertThat(batch.size()).isEqualTo(1);
            assertThat(batch.vector(0).boxed(0)).isEqualTo(1);
            assertThat(reader.next(rejects::add)).isNull();
        }
        assertThat(rejects).flatMap(RejectedRow::values).containsExactly("x");
    }

    @Test
    void explainsAFileThatCannotBeRead() throws IOException {
        Files.createDirectory(folder.resolve("sales"));
        assertFails(
                () -> step.output(step.read(source(step.file("gone.csv"), Map.of()))),
                ErrorCode.FILE_NOT_FOUND,
                "gone.csv: there is no such file");
        assertFails(
                () -> step.output(step.read(source(step.file("sales"), Map.of()))),
                ErrorCode.UNREADABLE_FILE,
                "sales: this is a folder");
    }

    @Test
    void judgesAFileByItsContent() {
        assertThat(step.output(step.read(source(step.file("in.xlsx", "a;b\n1;2\n"), Map.of()))))
                .containsExactly("a,b", "1,2");
    }

    @Test
    void readsATableOrAQuery() {
        step.server().execute("create table t (n integer); insert into t values (1), (2), (3)");
        assertThat(step.output(step.read(source("t")))).containsExactly("n", "1", "2", "3");
        assertThat(step.output(query("select n from t where n > :least"))).containsExactly("n", "3");
        assertFails(() -> query("select :lest"), ErrorCode.UNKNOWN_VARIABLE, "query:", "'least'?");
    }

    @Test
    void refusesSettingsThatWouldBeIgnored() {
        FileName file = step.file("in.csv");
        ReadOptions.Layout sheet =
                new ReadOptions.Layout(true, List.of(), null, "North", null, null, null, null, null, null, null);
        ColumnDeclaration rounded = new ColumnDeclaration(null, null, null, List.of(), List.of(), false, true);
        assertFails(() -> step.read(source(null, Map.of())), ErrorCode.MISSING_SETTING, "'file' or 'table' or 'query'");
        assertFails(() -> step.read(source(file, Map.of(name("n"), rounded))), ErrorCode.MISSING_SETTING, "'type'");
        assertFails(
                () -> step.read(Harness.settings(file, DATABASE, name("t"), null, null, Map.of(), AUTOMATIC)),
                ErrorCode.BAD_SETTING,
                "'file' and 'table'");
        assertFails(
                () -> step.read(Harness.settings(null, DATABASE, name("t"), null, null, Map.of(), sheet)),
                ErrorCode.BAD_SETTING,
                "'sheet' applies only to a file");
        assertFails(
                () -> step.read(Harness.settings(file, null, null, null, name("xslx"), Map.of(), AUTOMATIC)),
                ErrorCode.BAD_SETTING,
                "'xlsx'?");
    }
}
