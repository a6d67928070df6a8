package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PreviewCorpusTest {
    private static final String ANSWER = ".expected.json";

    @TestFactory
    Stream<DynamicTest> publicFilesThatNeedNoOptionsPreviewRightly() throws IOException {
        Path corpus = Path.of(System.getProperty("pumphouse.checkout")).resolveSibling("shared/corpus/files");
        assumeTrue(Files.isDirectory(corpus), "the corpus of public files is not beside the checkout");
        return Stream.concat(Files.list(corpus.resolve("csv")), Files.list(corpus.resolve("xlsx")))
                .filter(path -> path.toString().endsWith(ANSWER))
                .filter(path ->
                        JsonMapper.shared().readTree(path).get("options").isEmpty())
                .sorted()
                .map(answer -> DynamicTest.dynamicTest(answer.getFileName().toString(), () -> check(answer)));
    }

    private static void check(Path answerFile) {
        JsonNode answer = JsonMapper.shared().readTree(answerFile);
        Cli preview = Cli.run("preview", answerFile.toString().replace(ANSWER, ""), "--all", "--json");
        assertThat(preview.exit()).as("%s", preview.err()).isZero();

        JsonNode shown = preview.json();
        List<String> names = texts(answer.get("columns"));
        assertThat(texts(shown.get("columns")))
                .isEqualTo(IntStream.range(0, names.size())
                        .mapToObj(i -> names.get(i).isBlank() ? "column" + (i + 1) : names.get(i))
                        .toList());
        assertThat(shown.get("rows").size()).isEqualTo(answer.get("rowCount").asInt());
        for (int row = 0; row < answer.get("rows").size(); row++) {
            assertThat(texts(shown.get("rows").get(row)))
                    .as("%s row %d", answerFile, row)
                    .isEqualTo(texts(answer.get("rows").get(row)));
        }
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream()
                .map(value -> value.isNull() ? "" : value.asString())
                .toList();
    }
}
