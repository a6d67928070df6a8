package io.pumphouse.pump.spill;

import static io.pumphouse.pump.Harness.name;
import static io.pumphouse.pump.Harness.names;
import static io.pumphouse.pump.Harness.node;
import static io.pumphouse.pump.Harness.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.Source;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.pump.Harness;
import io.pumphouse.pump.aggregate.Pivot;
import io.pumphouse.pump.join.Join;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.lookup.Lookup;
import io.pumphouse.pump.sort.Sort;
import io.pumphouse.pump.sort.SortKey;
import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestPostgres;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded rows give what the same query gives in PostgreSQL, in memory, partly spilled and wholly spilled. */
class AgainstPostgresTest extends Holding {
    private static final long[] BUDGETS = {AMPLE_MEMORY, SOME_MEMORY, NO_MEMORY};
    private static final List<String> COLUMNS = List.of("k", "n", "d", "w", "f", "s", "day", "b");
    private static @Nullable TestDatabase filled;

    private final Random random = new Random(6);

    @Override
    Harness newHarness() {
        if (filled == null) {
            filled = TestPostgres.shared().newDatabase();
            fill(filled, "l", 4500, new Random(1));
            fill(filled, "r", 2500, new Random(2));
        }
        return new Harness(folder, filled);
    }

    private static void fill(TestDatabase server, String table, int rows, Random random) {
        server.execute("create table " + table + " (id int, k int, n bigint, d numeric(12,2), w numeric, f float8,"
                + " s text collate \"C\", day date, b boolean)");
        List<String> pieces =
                List.of("", "a", "A", "b", "\1", "\2", " ", "é", "😀", "a long shared beginning ", "x".repeat(260));
        StringJoiner all = new StringJoiner(", ");
        for (int id = 0; id < rows; id++) {
            BigInteger digits = random.nextBoolean()
                    ? BigInteger.valueOf(random.nextInt(30) * 10L)
                    : new BigInteger(random.nextInt(90), random);
            StringJoiner row = new StringJoiner(", ", "(", ")").add("" + id);
            Stream.of(
                            random.nextInt(1500) - 700,
                            random.nextLong() >> (12 + random.nextInt(52)),
                            BigDecimal.valueOf(random.nextInt(2001) - 1000, 2),
                            new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(9))
                                    .toPlainString(),
                            (random.nextInt(41) - 20) / 4.0,
                            Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                                    .limit(random.nextInt(4))
                                    .collect(Collectors.joining()),
                            LocalDate.ofEpochDay(random.nextInt(600) - 300),
                            random.nextBoolean())
                    .forEach(value -> row.add(random.nextInt(50) == 0 ? "null" : "'" + value + "'"));
            all.add(row.toString());
        }
        server.execute("insert into " + table + " values " + all);
    }

    private List<Batch> query(String sql) {
        List<Batch> rows = new ArrayList<>();
        try (RowReader reader = step.connection(Harness.DATABASE, Database.class)
                .query(new Sql(sql, Location.named("test")), step.context().variables())) {
            for (Batch batch = HeldBatches.next(reader); batch != null; batch = HeldBatches.next(reader)) {
                rows.add(batch);
            }
        }
        return rows;
    }

    /** In batches so small that a sort has more runs than it can merge at once. */
    private Source.Plan source(String sql) {
        List<Batch> small = new ArrayList<>();
        for (Batch batch : query(sql)) {
            for (int from = 0; from < batch.size(); from += 60) {
                small.add(Keys.slice(batch, from, Math.min(batch.size(), from + 60)));
            }
        }
        return Harness.batches(small);
    }

    private void assertSame(String sql, boolean inOrder, Supplier<List<Batch>> flow) {
        List<String> expected = lines(query(sql));
        assertThat(expected).isNotEmpty();
        for (long budget : BUDGETS) {
            MemoryBudget.shared().limitTo(budget);
            List<String> actual = lines(flow.get());
            if (!inOrder) {
                Collections.sort(expected);
                Collections.sort(actual);
            }
            int differs = Arrays.mismatch(actual.toArray(), expected.toArray());
            int from = Math.max(0, differs);
            assertThat(actual.stream().skip(from).limit(3))
                    .as("row %d in %d bytes of %s", differs, budget, sql)
                    .containsExactlyElementsOf(
                            expected.stream().skip(from).limit(3).toList());
        }
    }

    private List<String> someColumns(int first) {
        List<String> others = new ArrayList<>(COLUMNS);
        String lead = others.remove(first);
        Collections.shuffle(others, random);
        others.add(0, lead);
        return others.subList(0, 1 + random.nextInt(3));
    }

    @Test
    void sorts() {
        Source.Plan rows = source("select * from l order by id");
        for (int first = 0; first < COLUMNS.size(); first++) {
            List<SortKey> keys = new ArrayList<>();
            StringJoiner order = new StringJoiner(", ");
            List<String> columns = someColumns(first);
            for (String column : columns) {
                SortKey.Nulls nulls = random.nextBoolean() ? SortKey.Nulls.FIRST : SortKey.Nulls.LAST;
                boolean descending = random.nextBoolean();
                keys.add(new SortKey(name(column), descending, nulls, false));
                order.add(column + (descending ? " desc" : "") + " nulls " + nulls);
            }
            boolean distinct = first % 3 == 0;
            String firsts = distinct ? "distinct on (" + String.join(", ", columns) + ") " : "";
            assertSame(
                    "select " + firsts + "* from l order by " + order + ", id",
                    true,
                    () -> through(rows, new Sort().prepare(new Sort.Settings(keys, distinct), step)));
        }
    }

    @Test
    void aggregates() {
        Source.Plan rows = source("select * from l order by id");
        for (int first = -1; first < COLUMNS.size(); first += 2) {
            List<String> by = first < 0 ? List.of() : someColumns(first);
            String key = String.join(", ", by);
            assertSame(
                    "select " + (by.isEmpty() ? "" : key + ", ")
                            + "count(*), count(s), count(distinct w), sum(n), sum(d), sum(w),"
                            + " sum(f), round(avg(d), 6), min(s), max(w), min(day), max(f), min(id), max(id) from l"
                            + (by.isEmpty() ? "" : " group by " + key),
                    false,
                    () -> through(
                            rows,
                            aggregate(
                                    names(by.toArray(new String[0])),
                                    "c1",
                                    "count(*)",
                                    "c2",
                                    "count(s)",
                                    "c3",
                                    "count(distinct w)",
                                    "c4",
                                    "sum(n)",
                                    "c5",
                                    "sum(d)",
                                    "c6",
                                    "sum(w)",
                                    "c7",
                                    "sum(f)",
                                    "c8",
                                    "avg(d)",
                                    "c9",
                                    "min(s)",
                                    "c10",
                                    "max(w)",
                                    "c11",
                                    "min(day)",
                                    "c12",
                                    "max(f)",
                                    "c13",
                                    "first(id)",
                                    "c14",
                                    "last(id)")));
        }
    }

    @Test
    void pivots() {
        Source.Plan rows = source("select * from l");
        assertSame(
                "select k, sum(d) filter (where b), sum(d) filter (where not b) from l where b is not null group by k",
                false,
                () -> through(rows, pivot("k", "b", "d", "sum", Pivot.Others.IGNORE, "yes", "true", "no", "false")));
    }

    @ParameterizedTest
    @CsvSource({
        "INNER,k,k,false",
        "LEFT,k,k,true",
        "RIGHT,d,w,false",
        "FULL,k,w,false",
        "FULL,day,day,true",
        "LEFT,s,s,false"
    })
    void joins(Join.Type type, String left, String right, boolean nullsMatch) {
        String some = right.equals("s") ? " where id < 60" : "";
        Source.Plan lefts = source("select id, " + left + " x from l order by x nulls first");
        Source.Plan rights = source("select id rid, " + right + " y, s from r" + some + " order by y nulls first");
        String on = nullsMatch ? "coalesce(a.x::text, '') = coalesce(b.y::text, '')" : "a.x = b.y";
        String sql = "select * from (select id, " + left + " x from l) a " + type + " join (select id rid, " + right
                + " y, s from r" + some + ") b on " + on;
        for (boolean sorted : new boolean[] {false, true}) {
            assertSame(sql, false, () -> through(lefts, rights, join(type, nullsMatch, sorted, List.of(), "x", "y")));
        }
    }

    @Test
    void joinsABranchToItsOwnSummaryAndSharesTheKey() {
        Source.Plan rows = source("select k, id from l");
        assertSame(
                "select * from (select k, id from l) a full join (select k, count(*) from l group by k) b using (k)",
                false,
                () -> {
                    List<Batch> result = new ArrayList<>();
                    step.run(
                            node("a", rows),
                            node("b", aggregate(names("k"), "rows", "count(*)")),
                            node("c", join(Join.Type.FULL, false, false, List.of(), "k", "k"), "a", "b"),
                            node("", Harness.into(result)));
                    return result;
                });
    }

    @Test
    void merges() {
        Source.Plan lefts = source("select w, id from l order by w nulls first, id");
        Source.Plan rights = source("select id + 10000 id, w from r order by w nulls first, 1");
        assertSame(
                "select w, id from l union all select w, id + 10000 from r order by w nulls first, id",
                true,
                () -> through(lefts, rights, merge("w")));
    }

    private Transform.Plan lookup(Lookup.Cache cache, boolean nullsMatch, Lookup.@Nullable AsOf asOf, String... match) {
        return new Lookup()
                .prepare(
                        new Lookup.Settings(
                                Harness.source("r"),
                                pairs(Harness::name, match),
                                names("id", "s"),
                                Lookup.NoMatch.KEEP,
                                Lookup.Several.FIRST,
                                nullsMatch,
                                asOf,
                                cache),
                        step);
    }

    @ParameterizedTest
    @CsvSource({"FULL,false", "FULL,true", "PARTIAL,true", "NONE,false"})
    void looksUp(Lookup.Cache cache, boolean nullsMatch) {
        String input = "select id lid, k x, b y from l where id < 600";
        Source.Plan rows = source(input + " order by id");
        String equals = nullsMatch ? " is not distinct from " : " = ";
        String sql = "select * from (" + input + ") a left join lateral (select id, s from r where k" + equals
                + "x%s order by id limit 1) b on true order by lid";
        assertSame(sql.formatted(""), true, () -> through(rows, lookup(cache, nullsMatch, null, "x", "k")));
        assertSame(
                sql.formatted(" and b" + equals + "y"),
                true,
                () -> through(rows, lookup(cache, nullsMatch, null, "x", "k", "y", "b")));
    }

    @Test
    void looksUpAsOfADate() {
        String input = "select id lid, f x, day + time '12:00' y from l where id < 600";
        Source.Plan rows = source(input + " order by id");
        assertSame(
                "select * from (" + input + ") a left join lateral (select id, s from r where f = x and y is not null"
                        + " and (day is null or day <= y) order by day desc nulls last, id limit 1) b on true order by lid",
                true,
                () -> through(
                        rows,
                        lookup(
                                Lookup.Cache.FULL,
                                false,
                                new Lookup.AsOf(name("y"), name("day"), null, null),
                                "x",
                                "f")));
    }
}
