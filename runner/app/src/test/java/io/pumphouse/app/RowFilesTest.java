package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowFilesTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void createProject() throws IOException {
        project = new Project(folder);
        project.write("pumphouse.yaml", "connections:\n  docs: { url: 'file:docs' }\n");
        project.write("docs/in/a.txt", "\uFEFFäpfel");
        project.write("docs/private.txt", "not for rows");
    }

    private Cli run(int maxErrors, String rows, String... nodes) throws IOException {
        project.write("packages/rows.csv", rows);
        project.write(
                "packages/p.yaml",
                """
                name: p
                steps:
                  - name: load
                    maxErrors: %d
                    flow:
                      - read: rows.csv
                """.formatted(maxErrors) + String.join("\n", nodes).indent(6));
        return project.run("run", "p", "--json");
    }

    private List<String> filesIn(String name) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(name))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.resolve(name).relativize(file).toString())
                    .toList();
        }
    }

    @Test
    void readsTheFilesOfOneFolderAndNoOthers() throws IOException {
        Files.write(folder.resolve("docs/in/latin.txt"), new byte[] {(byte) 0xE4});
        Cli result = run(
                0,
                "id,path\n1,a.txt\n2,../private.txt\n3,absent.txt\n4,\n5,latin.txt\n6,/private.txt\n7,.\n",
                "- name: files",
                "  readFile: { connection: docs, folder: in, path: path, into: body, text: true }",
                "- write: good.csv",
                "- from: files.errors",
                "  select: [id, error_code]",
                "- write: bad.csv");
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(Files.readAllLines(folder.resolve("packages/good.csv")))
                .containsExactly("id,path,body", "1,a.txt,äpfel");
        assertThat(Files.readAllLines(folder.resolve("packages/bad.csv")))
                .containsExactly(
                        "id,error_code",
                        "2,PATH_OUTSIDE_FOLDER",
                        "3,FILE_NOT_FOUND",
                        "4,MISSING_VALUE",
                        "5,BAD_ENCODING",
                        "6,PATH_OUTSIDE_FOLDER",
                        "7,FILE_NOT_FOUND");
    }

    @Test
    void copiesBinaryFilesAndPassesOverThoseThatAreOptional() throws IOException {
        byte[] content = new byte[300_000];
        new Random(1).nextBytes(content);
        Files.write(folder.resolve("docs/in/b.bin"), content);
        Cli result = run(
                0,
                "id,path\n1,b.bin\n2,absent\n3,a.txt\n",
                "- readFile: { connection: docs, folder: in, path: path, into: body, optional: true }",
                "- writeFile: { connection: docs, folder: out, path: path, content: body }");
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(filesIn("docs/out")).containsExactlyInAnyOrder("a.txt", "b.bin");
        assertThat(folder.resolve("docs/out/b.bin")).hasBinaryContent(content);
    }

    @Test
    void writesAllItsFilesOrNoneAndReplacesNoneUnasked() throws IOException {
        String rows = "path,body\nnew/b.txt,1\na.txt,2\nnew/b.txt,3\nnew/b.txt/c,4\nnew,5\n../private.txt,6\n";
        String write = "- writeFile: { connection: docs, folder: in, path: path, content: body }";
        assertThat(run(0, rows, write).out()).contains("exists, with other content", "5 problems");
        assertThat(filesIn("docs/in")).containsExactly("a.txt");

        assertThat(run(5, rows, write).exit()).isZero();
        assertThat(folder.resolve("docs/in/new/b.txt")).hasContent("1");
        assertThat(run(0, "path,body\nnew/b.txt,1\n", write).exit()).isZero();
        assertThat(run(4, rows, write.replace(" }", ", overwrite: true }")).exit())
                .isZero();
        assertThat(folder.resolve("docs/in/a.txt")).hasContent("2");
        assertThat(folder.resolve("docs/private.txt")).hasContent("not for rows");
    }
}
