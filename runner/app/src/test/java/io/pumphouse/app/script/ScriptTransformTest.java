package io.pumphouse.app.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.component.Component;
import io.pumphouse.app.Workshop;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ScriptTransformTest {
    private final Workshop shop;

    ScriptTransformTest(@TempDir Path folder) {
        shop = Workshop.sqlite(folder);
        shop.database().execute("create table out (k text, n int, note text); create table kept (v text)");
        shop.beside("in.csv", "k,n\na,1\na,2\nb,3\nc,4\n");
    }

    private static String pack(String settings, String script) {
        return """
                variables:
                  trace: { type: string, value: "" }
                steps:
                  - name: load
                    maxErrors: 2
                    flow:
                      - read: { file: in.csv, columns: { n: int } }
                      - script:
                          columns: { note: string }
                          sets: [trace]
                          %s
                          run: |
                %s      - apply: { connection: warehouse, run: "insert into out values (:k, :n, :note)" }
                  - name: keep
                    sql: { connection: warehouse, run: "insert into kept values (:trace)" }
                """.formatted(settings, script.indent(12));
    }

    private List<String> written() {
        return shop.lines("select coalesce(k, '-') || coalesce(n, '-') || coalesce(note, '') from out order by rowid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            target.note = source.K                                                       ¦ a1a a2a b3b c4c
            if (source.n == 1) target.k = 'z'                                            ¦ z1 a2 b3 c4
            target.note = 'x'; if (source.n % 2) return SKIP                             ¦ a2x c4x
            if (source.n == 1) { target.note = 'x'; return SKIP }                        ¦ a2 b3 c4
            if (source.n == 2) return STOP                                               ¦ a1 a2
            if (source.n == 2) return SKIP | STOP                                        ¦ a1
            target.note = (target.note ?? '') + '!'; if (target.note.length < source.n - 2) return REPEAT ¦ a1! a2! b3! c4! c4!!
            target.note = (target.note ?? '') + source.k; if (source.n != 2) return HOLD ¦ a2aa c4bc
            target.note = (target.note ?? '') + source.k; return source.n == 2 ? SKIP : HOLD ¦ c4abc
            if (source.n == 3) reject('no')                                              ¦ a1 a2 c4
            target.n = source.n / 2                                                      ¦ a1 c2
            """)
    void obeysStatuses(String body, String rows) {
        shop.succeeds(pack("", "function transform(source, target) { " + body + " }"));

        assertThat(written()).containsExactly(rows.split(" "));
    }

    @Test
    void runsAllEightPhasesInOrder() {
        shop.database().execute("create unique index one on out (k)");
        JsonNode steps = shop.succeeds(pack("batchRows: 2", """
                const say = word => { variables.trace += word + ' ' };
                function preSource(target) { say('pre'); target.k = 'head' }
                function transform(source, target) { say('t' + source.n); if (source.n >= 3) throw new Error('big') }
                function transformFailure(source, target, error) {
                  say('mend');
                  target.note = error.message.slice(0, 10);
                  if (source.n == 3) return WRITE;
                }
                function insertSuccess(row) { say('ok:' + row.k) }
                function insertFailure(row, error) { say(error.code + ':' + row.n) }
                function batchComplete() { say('batch') }
                function postSource(target) { say('post'); target.k = 'foot'; target.n = pump.read }
                function pumpComplete() { say(`done:${pump.written}:${pump.rejected}`) }
                """));

        assertThat(written()).containsExactly("head-", "a1", "b3Error: big", "foot4");
        assertThat(shop.lines("select trim(v) from kept"))
                .containsExactly(
                        "pre ok:head t1 ok:a batch t2 t3 mend ROW_REFUSED:2 ok:b batch t4 mend post ok:foot batch done:5:2");
        assertThat(steps.get(0).get("rowsRejected").asInt()).isEqualTo(2);
    }

    @Test
    void holdsAndRepeatsAcrossBatches() {
        shop.beside(
                "in.csv",
                IntStream.rangeClosed(1, 10_000)
                        .mapToObj(n -> "k" + n / 3000 + "," + n)
                        .collect(Collectors.joining("\n", "k,n\n", "\n")));
        shop.succeeds(pack("", """
                let key = null, sum = 0;
                function transform(source, target) {
                  if (key !== null && key !== source.k) { key = null; sum = 0; return REPEAT }
                  target.k = key = source.k;
                  target.n = sum += source.n;
                  return HOLD;
                }
                """));

        assertThat(written()).containsExactly("k04498500", "k113498500", "k222498500", "k39509500");
    }

    @Test
    void looksUpValuesRowsAndNothing() {
        shop.database()
                .execute(
                        "create table codes (k text, size int); insert into codes values ('a', 10), ('c', 1), ('c', 2)");
        JsonNode steps = shop.succeeds(pack(
                "lookups: { code: { connection: warehouse, query: 'select size + 1 as next, random() r from codes where k = :k' } }",
                """
                const seen = new Set();
                function transform(source, target) {
                  const found = lookups.code(source.k);
                  target.note = found === null ? '?' : ':' + (found.next + 1) + ':' + seen.add(String(found.r)).size;
                }
                """));

        assertThat(written()).containsExactly("a1:12:1", "a2:12:1", "b3?");
        assertThat(steps.get(0).get("rowsRejected").asInt()).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            function transform(s, t) { t.ntoe = 1 }                       ¦ trial.yaml:13:13: no column 'ntoe'; did you mean 'note'?
            function transform(s, t) { s.n = 1 }                          ¦ cannot be changed
            function transform(s, t) { return false }                     ¦ not a status
            function transform(s, t) { reject('not', s.k) }               ¦ in.csv, row 2: not a (
            function transform(s, t) { if (s.n == 4) fail('enough') }     ¦ enough
            function Transform(s, t) {}                                   ¦ name it 'transform'
            function main() {}                                            ¦ no function for any phase
            var last; function transform(s, t) { last?.n; last = s }      ¦ keep a copy
            function pumpComplete() { throw 'late' }                      ¦ late
            """)
    void failsClearlyAndWritesNothing(String script, String message) {
        assertThat(shop.fails(pack("", script))).contains(message);
        assertThat(written()).isEmpty();
    }

    @Test
    void givesAJavaPlugInTheSamePhases() throws IOException {
        shop.beside("META-INF/services/" + Component.class.getName(), PhasesPlugIn.class.getName());
        URL[] plugIn = {shop.project().folder().resolve("packages").toUri().toURL()};
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(plugIn, usual)) {
            Thread.currentThread().setContextClassLoader(loader);
            runThePlugIn();
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    private void runThePlugIn() {
        shop.database().execute("create unique index one on out (k)");
        shop.succeeds("""
                variables: { trace: string }
                steps:
                  - name: load
                    maxErrors: 1
                    flow:
                      - read: { file: in.csv, columns: { n: int } }
                      - test.phases: { columns: { note: string }, batchRows: 3, trace: trace }
                      - apply: { connection: warehouse, run: "insert into out values (:k, :n, :note)" }
                  - name: keep
                    sql: { connection: warehouse, run: "insert into kept values (:trace)" }
                """);

        assertThat(written()).containsExactly("--header", "a1", "b3mended", "c4");
        assertThat(shop.lines("select v from kept"))
                .containsExactly("pre ok row row refused ok batch row mend row ok ok post batch done");
    }
}
