package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    Stream<DynamicTest> publicFilesPreviewAsTheirKnownAnswers() throws IOException {
        Path corpus = Path.of(System.getProperty("pumphouse.checkout")).resolveSibling("shared/corpus/files");
        assumeTrue(Files.isDirectory(corpus), "the corpus of public files is not beside the checkout");
        List<Path> answers;
        try (Stream<Path> files = Files.walk(corpus, FileVisitOption.FOLLOW_LINKS)) {
            answers = files.filter(path -> path.toString().endsWith(ANSWER))
                    .sorted()
                    .toList();
        }
        assertThat(answers).isNotEmpty();
        return answers.stream()
                .map(answer -> DynamicTest.dynamicTest(corpus.relativize(answer).toString(), () -> check(answer)));
    }

    private static void check(Path answerFile) {
        JsonNode answer = JsonMapper.shared().readTree(answerFile);
        List<String> arguments =
                new ArrayList<>(List.of("preview", answerFile.toString().replace(ANSWER, ""), "--all", "--json"));
        if (!answer.get("options").has("sheet")) {
            arguments.add("--with=sheet=1");
        }
        answer.get("options")
                .properties()
                .forEach(option -> arguments.add("--with=" + option.getKey() + "=" + option.getValue()));
        Cli preview = Cli.run(arguments.toArray());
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
                .map(text -> text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)T00:00:00$", "$1"))
                .toList();
    }
}
