package io.pumphouse.app.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Main;
import io.pumphouse.app.Workshop;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTaskTest {
    private final Workshop shop;

    ScriptTaskTest(@TempDir Path folder) {
        shop = Workshop.sqlite(folder);
    }

    /** The script starts on line 9. */
    private static String pack(String type, String start, String script) {
        return """
                variables:
                  v: { type: "%s", value: %s }
                  other: int
                steps:
                  - name: js
                    script:
                      sets: [v]
                      run: |
                %s      timeLimit: 2s
                  - name: keep
                    sql: { connection: warehouse, run: "create table kept as select cast(:v as text) v" }
                """.formatted(type, start, script.indent(8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            long           | 9007199254740993                 | variables.v = variables.v + 2n                       | 9007199254740995
            long           | 41                               | variables.v++                                        | 42
            decimal        | "1.50"                           | variables.v = variables.v                            | 1.50
            decimal(38,10) | "1234567890123456789.0123456789" | variables.v = variables.v.plus("0.0000000001")       | 1234567890123456789.0123456790
            decimal(12,2)  | "19.99"                          | variables.v = Decimal(variables.v).times(3)          | 59.97
            decimal(12,2)  | 10                               | variables.v = Decimal(variables.v).dividedBy(3, 2)   | 3.33
            timestamp      | 2024-03-31T02:30:00.000001       | variables.v = variables.v                            | 2024-03-31T02:30:00.000001
            date           | 2024-02-28                       | variables.v = new Date(Date.parse(variables.v) + 864e5) | 2024-02-29
            binary         | "4142"                           | variables.v = variables.v.subarray(1)                | B
            string         | a                                | let s = ''; for (const x of [1, 2]) { const y = x * 2; let z; s += y + (z ?? 'const'); z = 1 }; variables.v = s | 2const4const
            string         | a                                | variables.v = [typeof java, typeof Packages, typeof load, typeof getClass].join() | undefined,undefined,undefined,undefined
            """)
    void valuesCrossExactly(String type, String start, String script, String result) {
        shop.succeeds(pack(type, start, script));

        assertThat(shop.lines("select v from kept")).containsExactly(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            long    | variables.v = 2 ** 53 + 1                    | more digits than JavaScript
            decimal | variables.v = 0.1 + 0.2                      | 0.30000000000000004 has more digits
            decimal | variables.v = Decimal('0.12345678901234567') * 2 | operators would round
            int     | variables.v = 1.5                            | PRECISION_LOSS
            int     | variables.v = '5' + 1                        | '51' is text
            int     | variables.v = 0 / 0                          | the result is NaN
            int     | variables.v = {}.a                           | the value is undefined
            date    | variables.v = new Date('2024-01-01T09:00')   | PRECISION_LOSS
            string  | variables.v = '😀'.slice(0, 1)               | half of a character
            int     | variables.other = 1                          | list it under 'sets'
            int     | variables.othre                              | did you mean 'other'?
            int     | null.x                                       | TypeError
            int     | let = = 1                                    | BAD_SCRIPT
            int     | try { fail('no', 'good') } catch (e) {}      | no good
            int     | function f(n) { return f(n + 1) + 1 }; f(0)  | nested too deeply
            """)
    void failsAtTheLineInThePackage(String type, String script, String message) {
        assertThat(shop.fails(pack(type, "null", "// first\n" + script))).contains("trial.yaml:10:", message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (;;) { try { for (;;); } catch (e) {} finally { continue } }",
                "/(a+)+$/.test('a'.repeat(60) + 'b')"
            })
    void stopsAtItsTimeLimit(String script) {
        assertThat(shop.fails(pack("int", "0", script).replace("2s", "50ms"))).contains("time limit");
    }

    @Test
    void stopsWithItsStep() {
        String failure = shop.fails("steps: [{ name: js, timeout: 50ms, script: 'for (;;);' }]\n");

        assertThat(failure).contains("TIMED_OUT");
    }

    @Test
    void runawayMemoryIsAClearError() throws Exception {
        shop.beside(
                "hog.yaml",
                "name: hog\nsteps: [{ name: js, script: 'var all = []; for (;;) all.push([all.length, {}])' }]\n");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        "hog",
                        "--config",
                        shop.project().configuration().toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("hog.yaml:2:", "memory ran short");
        assertThat(process.waitFor()).isOne();
    }

    @Test
    void readsAFileAndPassesListsOn() {
        shop.beside(
                "list.js",
                "\uFEFFvariables.codes = variables.codes.map(code => code + variables.first.rowsAffected).concat('z');");
        shop.succeeds("""
                variables:
                  codes: { type: list, value: [a, b] }
                  joined: string
                steps:
                  - name: first
                    sql: { connection: warehouse, run: "create table kept (v text)" }
                  - name: file
                    script: { file: list.js, sets: [codes] }
                  - name: join
                    script: { run: "variables.joined = `${variables.codes}`", sets: [joined] }
                  - name: keep
                    sql: { connection: warehouse, run: "insert into kept values (:joined)" }
                """);

        assertThat(shop.lines("select v from kept")).containsExactly("a0,b0,z");
    }
}
