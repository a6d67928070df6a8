package io.pumphouse.files;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CorpusTest {
    private static final String ANSWER = ".expected.json";

    @TestFactory
    Stream<DynamicTest> publicFilesGiveTheirKnownAnswers() throws IOException {
        Path corpus = Path.of(System.getProperty("pumphouse.checkout")).resolveSibling("shared/corpus/files");
        assumeTrue(Files.isDirectory(corpus), "the corpus of public files is not beside the checkout");
        return Stream.concat(Files.list(corpus.resolve("csv")), Files.list(corpus.resolve("xlsx")))
                .filter(path -> path.toString().endsWith(ANSWER))
                .sorted()
                .map(answer -> DynamicTest.dynamicTest(answer.getFileName().toString(), () -> check(answer)));
    }

    private static void check(Path answerFile) {
        JsonNode answer = JsonMapper.shared().readTree(answerFile);
        List<Object> settings = new ArrayList<>(List.of("sheet", "1"));
        for (Map.Entry<String, JsonNode> option : answer.get("options").properties()) {
            settings.add(option.getKey());
            settings.add(JsonMapper.shared().treeToValue(option.getValue(), Object.class));
        }
        Contents contents = Contents.read(Path.of(answerFile.toString().replace(ANSWER, "")), settings.toArray());

        List<String> names = texts(answer.get("columns"));
        for (int i = 0; i < names.size(); i++) {
            names.set(i, names.get(i).isBlank() ? "column" + (i + 1) : names.get(i));
        }
        assertThat(contents.columns()).as("%s", answerFile).isEqualTo(names);
        assertThat(contents.problems()).as("%s", answerFile).isEmpty();
        assertThat(contents.rows().size())
                .as("%s", answerFile)
                .isEqualTo(answer.get("rowCount").asInt());
        for (int row = 0; row < answer.get("rows").size(); row++) {
            assertThat(contents.rows().get(row).stream().map(text -> requireNonNullElse(text, "")))
                    .as("%s row %d", answerFile, row)
                    .isEqualTo(texts(answer.get("rows").get(row)));
        }
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(value -> texts.add(value.isNull() ? "" : value.asString()));
        return texts;
    }
}
