package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import tools.jackson.databind.JsonNode;

/** The {@code test} command. */
class PackageTestsTest {
    private Project project;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        project = new Project(folder);
        project.write("pumphouse.yaml", """
                catalog: { connection: warehouse }
                connections:
                  warehouse: jdbc:sqlite:real.db
                  inbox: file:inbox
                  partner: { url: "ftp://127.0.0.1:1/", user: me, password: "${env:NO_SUCH_PASSWORD}" }
                  smtp: { url: "smtp://127.0.0.1:1", from: loads@example.com }
                """);
        project.write("inbox/in.csv", "real");
        project.write("kept/real.txt", "real");
        project.write("packages/load.yaml", """
                name: load
                steps:
                  - name: fetch
                    ftp: { connection: partner, get: "*.csv", to: downloads }
                  - name: load
                    maxErrors: 1
                    flow:
                      - read: { file: downloads/in.csv }
                      - write: { connection: warehouse, table: t }
                      - write: { connection: inbox, file: in.csv }
                  - { name: away, ftp: { connection: partner, move: in.csv, to: done } }
                  - { name: stray, files: { delete: "%1$s/kept/*" } }
                  - { name: copy, files: { copy: downloads/in.csv, to: "%1$s/kept" } }
                  - { name: program, process: [touch, "%1$s/touched"] }
                  - { name: tell, mail: { connection: smtp, to: a@example.com, subject: "${load.rowsWritten} ${program.stdout}" } }
                  - { name: post, send: { queue: next, variables: { rows: "${load.rowsWritten}" } } }
                """.formatted(folder));
    }

    @Test
    void aStandInCanBeReadBeforeAnythingIsWritten() throws IOException {
        project.write("packages/load.yaml", """
                name: load
                steps: [{ name: ask, check: { connection: warehouse, query: select 1 as n, that: n == 1 } }]
                """);
        for (String make : new String[] {"sqlite", "duckdb"}) {
            project.write("packages/load.test.yaml", "connections: { warehouse: " + make + " }\ntests: [name: reads]");
            Cli result = project.run("test");
            assertThat(result.exit()).as(result.out() + result.err()).isZero();
        }
    }

    @Test
    void runsOnStandInsAndTouchesNothingReal() throws IOException {
        Cli result = test("""
                rows: { warehouse/t: [{ id: 9, net: null }, { id: 1, net: 1.50 }] }
                rejects: [{ row: 3, column: id, source: in.csv }]
                mails: [{ to: a@example.com, subject: 3 done }]
                messages: [{ queue: next, variables.rows: 3 }]
                files: { partner/in.csv: null, partner/done/in.csv: "id,net\\n1,1.5\\nx,2" }
                """);

        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        try (Stream<Path> files = Files.walk(project.folder())) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> project.folder().relativize(file).toString()))
                    .containsExactlyInAnyOrder(
                            "pumphouse.yaml",
                            "inbox/in.csv",
                            "kept/real.txt",
                            "packages/load.yaml",
                            "packages/load.test.yaml");
        }
        assertThat(project.folder().resolve("inbox/in.csv")).hasContent("real");
    }

    @Test
    void showsWhatDiffersAndWritesJUnitXml() throws Exception {
        Path report = project.folder().resolve("out/tests.xml");
        Cli result = test("""
                rows: { warehouse/t: [{ id: 9 }, { id: 9 }, { id: 1, net: 2 }] }
                mails: []
                """, "--junit", report);

        assertThat(result.exit()).isOne();
        assertThat(result.out())
                .contains(
                        "2 missing (-), 1 unexpected (+)",
                        "- { id: 9, net: null }",
                        "- { id: 1, net: 2 }",
                        "+ { id: 1, net: 1.5 }")
                .contains("the rejects differ", "the mails differ", "subject: 3 done");
        Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
        assertThat(xml.getDocumentElement().getAttribute("failures")).isEqualTo("1");
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent()).contains("+ { id: 1, net: 1.5 }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            mials: []                             | did you mean 'mails'
            mails: [{ subjet: x }]                | did you mean 'subject'
            rows: { warehuose/t: [] }             | did you mean 'warehouse'
            rows: { warehouse/u: [] }             | there is no table warehouse/u
            rows: { t: [] }                       | write CONNECTION/TABLE
            rows: { warehouse/t: [{ nett: 1 }] }  | did you mean 'net'
            rows: { warehouse/t: [{ net: one }] } | is not a number
            files: { ./../../x: null }            | leads outside the project
            """)
    void aFaultyTestFailsAtItsLine(String expect, String problem) throws IOException {
        Cli result = test(expect);

        assertThat(result.exit()).isOne();
        assertThat(result.out()).contains("load.test.yaml:9:", problem);
    }

    @Test
    void aMissingAnswerIsAskedFor() throws IOException {
        project.write("packages/load.yaml", """
                name: load
                steps:
                  - { name: program, process: [date] }
                  - { name: tell, mail: { connection: smtp, to: a@example.com, subject: "${program.stdout}" } }
                """);
        project.write("packages/load.test.yaml", "tests: [{ name: fails, expect: { status: failed } }]");

        JsonNode test = project.run("test", "load", "--json").json().at("/tests/0");

        assertThat(test.get("status").asString()).isEqualTo("error");
        assertThat(test.at("/problems/0").asString()).contains("reads program.stdout; give it under 'answers'");
    }

    @Test
    void aMisspeltParameterIsNotTheFailureThatWasExpected() throws IOException {
        project.write(
                "packages/load.test.yaml",
                "tests: [{ name: fails, parameters: { nope: 1 }, expect: { status: failed } }]");

        assertThat(project.run("test").out()).contains("ERROR", "has no parameter 'nope'");
    }

    @Test
    void aNewProjectHasATestThatIsNotTakenForAPackage(@TempDir Path folder) throws IOException {
        Project example = Project.example(folder);

        assertThat(example.run("test").out()).contains("2 passed, 0 failed");
        assertThat(example.run("validate").out()).isEqualToIgnoringNewLines("monthly-expenses is valid");
    }

    private Cli test(String expect, Object... options) throws IOException {
        project.write("packages/load.test.yaml", """
                given:
                  files: { partner/in.csv: "id,net\\n1,1.5\\nx,2\\n" }
                  sql: { warehouse: "create table t (id int, net decimal(9,2))" }
                  rows: { warehouse/t: [{ id: 9 }] }
                  answers: { program: { stdout: done } }
                tests:
                  - name: loads
                    expect:
                """ + expect.indent(6));
        return project.run(Stream.concat(Stream.of("test"), Stream.of(options)).toArray());
    }
}
