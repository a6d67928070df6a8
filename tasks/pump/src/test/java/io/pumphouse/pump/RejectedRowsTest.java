package io.pumphouse.pump;

import static io.pumphouse.pump.Harness.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RejectedRowsTest extends StepFixture {
    /** Rows 2 to 20,001, of which some are replaced. */
    private static String manyRows(Map<Integer, String> replaced) {
        return IntStream.rangeClosed(2, 20_001)
                .mapToObj(row -> replaced.getOrDefault(row, row + ",1"))
                .collect(Collectors.joining("\n", "a,b\n", "\n"));
    }

    @BeforeEach
    void createTable() {
        step.server().execute("create table t (a integer, b integer not null)");
    }

    @Test
    void failsWithTheEarliestBadRowWhicheverNodeRejectsIt() {
        String rows = manyRows(Map.of(9_000, "1,late", 9_001, "early,1", 9_002, "1,2,3", 12_000, "later,1"));
        assertFails(
                () -> step.run(step.csv(rows, "a", "int"), step.table("t")),
                ErrorCode.BAD_VALUE,
                "in.csv, row 9000, column 'b'",
                "'late'");
        assertThat(step.server().rows("select * from t")).isEmpty();
    }

    @Test
    void accountsForEveryRow() {
        step.maxErrors = 4;
        String rows = manyRows(Map.of(5_000, "x,y", 6_000, "1,2,3", 7_000, "7000,", 19_000, "19000,z"));
        step.run(step.csv(rows, "a", "int", "b", "int"), step.filter("a > 101"), step.table("t"));
        assertThat(step.tally()).containsExactly(20_000, 19_896, 4, 100);
        assertThat(step.server().column("select count(*) from t")).containsExactly("19896");
        assertThat(step.problems())
                .containsExactly(
                        "BAD_VALUE 5000 a",
                        "BAD_VALUE 5000 b",
                        "BAD_ROW 6000 null",
                        "MISSING_VALUE 7000 b",
                        "BAD_VALUE 19000 b");
        assertThat(step.rejected.get(0).values()).containsExactly("x", "y");
    }

    @Test
    void namesTheFirstBadRowAndTheLimitOnceItIsPassed() {
        step.maxErrors = 2;
        String rows = manyRows(Map.of(10, "1,x", 8_000, "1,y", 16_000, "1,z"));
        assertFails(() -> step.run(step.csv(rows), step.table("t")), ErrorCode.BAD_VALUE, "row 10,", "maxErrors is 2");
        assertThat(step.rejected).hasSize(3);
    }

    @Test
    void countsOnceARowThatTwoDestinationsReject() {
        step.maxErrors = 1;
        step.server().execute("create table u (a integer, b integer)");
        step.run(step.csv("a,b\n1,2\n3,x\n"), step.table("t"), step.table("u"));
        assertThat(step.tally()).containsExactly(2, 2, 1, 0);
        assertThat(step.problems()).containsExactly("BAD_VALUE 3 b");
    }
}
