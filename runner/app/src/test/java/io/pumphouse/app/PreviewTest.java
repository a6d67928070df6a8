package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PreviewTest {
    @Test
    void suggestsTypesFromTheStartOfALargeFileAndSaysSo(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "a,b\n" + "1,2\n".repeat(600_000) + "K9,2\n");

        JsonNode shown = Cli.run("preview", file, "--json", "--limit", 5).json();

        assertThat(shown.get("suggestedColumns").get("a").asString()).isEqualTo("long");
        assertThat(shown.get("suggestedFromAllRows").asBoolean()).isFalse();
        assertThat(Cli.run("preview", file).out()).contains("# Types that hold the first ");
    }

    @Test
    void showsFifteenDigitsOfABinaryFraction(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "x\n0.30000000000000004\n1e23\n2e-7\n5\n-0.0\n");

        assertThat(Cli.run("preview", file, "--json", "--with", "columns={x: double}")
                        .json()
                        .get("rows"))
                .hasToString("[[\"0.3\"],[\"100000000000000000000000\"],[\"0.0000002\"],[\"5\"],[\"0\"]]");
    }

    @Test
    void showsMillisecondsInThreeDigits(@TempDir Path folder) throws IOException {
        Path book = folder.resolve("a.xlsx");
        Project.example(folder)
                .run("copy", Files.writeString(folder.resolve("a.csv"), "t,n\n09:30:00.5,0.5\n09:30:00,1\n"), book);

        assertThat(Cli.run("preview", book, "--json").json().get("rows"))
                .hasToString("[[\"09:30:00.500\",\"0.5\"],[\"09:30:00\",\"1\"]]");
    }
}
