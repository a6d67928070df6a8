package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowCheckTest {
    private static final String PACKAGE = """
            name: p
            parameters: { least: { type: int, default: 1 } }
            steps:
              - name: load
                flow:
                  - name: known
                    read: { connection: db, query: "select id, name from people where id >= :least" }
                  - name: sent
                    read: { file: in.csv, columns: { person: int, net: decimal } }
                  - name: placed
                    lookup: { connection: db, table: people, match: { person: id }, take: [region] }
                  - name: joined
                    from: [placed, known]
                    join: { match: { person: id } }
                  - derive: { gross: net * 2 }
                  - sort: [gross]
                  - select: [name, gross]
                  - write: { connection: db, table: totals }
                  - from: sent.errors
                    select: [error_row]
                  - write: bad.csv
            """;

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(folder);
        project.write("pumphouse.yaml", "connections:\n  db: { url: 'jdbc:sqlite:db.db' }\n");
        project.write("packages/in.csv", "person,net\n1,2\n");
        project.run(
                "sql",
                "db",
                "create table people (id integer, name text, region text); create table totals (name text, gross decimal(9,2))");
    }

    private Cli check(String text) throws IOException {
        project.write("packages/p.yaml", text);
        return project.run("validate", "--connect");
    }

    @Test
    void passesASoundFlowAndRunsNothing() throws IOException {
        Cli result = check(PACKAGE);
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(folder.resolve("packages/bad.csv")).doesNotExist();
    }

    @Test
    void followsTheColumnsThroughAFuzzyLookup() throws IOException {
        String fuzzy =
                PACKAGE.replace("lookup: {", "fuzzyLookup: {").replace("person: id }, take", "note: name }, take");
        project.write("packages/in.csv", "person,net,note\n1,2,x\n");
        Cli result = check(fuzzy);
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(check(fuzzy.replace("net * 2", "nett * 2")).exit()).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from people      | from peeple      | peeple
            person: int      | persn: int       | did you mean 'person'
            take: [region]   | take: [regio]    | did you mean 'region'
            net * 2          | name * 2         | needs a number
            sort: [gross]    | sort: [gros]     | did you mean 'gross'
            [name, gross]    | [name, gross, net] | has no column 'net'
            table: totals    | table: total     | did you mean 'totals'
            [error_row]      | [eror_row]       | did you mean 'error_row'
            sent.errors      | sent.error       | did you mean 'errors'
            """)
    void findsAMistakeAnywhereDownTheFlow(String right, String wrong, String words) throws IOException {
        Cli result = check(PACKAGE.replace(right, wrong));
        assertThat(result.exit()).isEqualTo(5);
        assertThat(result.out() + result.err()).contains("p.yaml:", words);
    }

    @Test
    void checksOnlyTheTablesBelowAFileThatHasNotCome() throws IOException {
        Files.delete(folder.resolve("packages/in.csv"));
        assertThat(check(PACKAGE.replace("net * 2", "nett * 2")).exit()).isZero();
        assertThat(check(PACKAGE.replace("take: [region]", "take: [regio]")).exit())
                .isEqualTo(5);
        assertThat(check(PACKAGE.replace("table: totals", "table: total")).exit())
                .isEqualTo(5);
    }
}
