package io.pumphouse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.engine.yaml.YamlParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a: @department            | f:1:4: a value cannot start with @ in YAML; put the whole value in quotes
            a: !ISNULL(x)             | put the whole value in quotes
            a: !done                  | YAML takes a leading ! for a tag
            a: x > 1 ? y : z          | YAML takes ': ' for the start of a key
            a: [Net amount] * 2       | put the whole value in quotes
            a: "Mr " + name           | put the whole value in quotes
            a: { file: ${file} }      | YAML claims the braces of ${...}
            a: "C:\\data"             | use single quotes
            """)
    void aValueThatYamlClaimsGetsTheMend(String yaml, String message) {
        assertThatThrownBy(() -> YamlParser.parse(yaml, "f")).hasMessageContaining(message);
    }

    @Test
    void aRepeatedKeyIsRefused() {
        assertThatThrownBy(() -> YamlParser.parse("a: 1\nb: 2\na: 3", "f"))
                .hasMessage("f:3:1: 'a' is already set on line 1; keep one");
    }

    @Test
    void aNoBreakSpaceIsNamed() {
        assertThatThrownBy(() -> YamlParser.parse("a:\u00A01\nb: 2", "f"))
                .hasMessage("f:1:3: this is a no-break space; type a plain one");
    }

    @Test
    void aTabIsNamed() {
        assertThatThrownBy(() -> YamlParser.parse("a:\n\tb: 1", "f"))
                .hasMessageContaining("f:2:1")
                .hasMessageContaining("indent with spaces");
    }

    @Test
    void scalarsKeepTheirSpellingAndAliasesTheirValue() {
        Yaml.Mapping yaml = YamlParser.parse("a: &v 1.10\nb: *v\nc: 007", "f").asMapping();

        assertThat(yaml.entries().values())
                .extracting(entry -> ((Yaml.Scalar) entry.value()).text())
                .containsExactly("1.10", "1.10", "007");
    }

    @Test
    void aliasesThatExpandWithoutEndAreRefused() {
        StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 60; i++) {
            yaml.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        assertThatThrownBy(() -> YamlParser.parse(yaml.toString(), "f")).hasMessageContaining("use fewer aliases");
        assertThatThrownBy(() -> YamlParser.parse("&a [*a]", "f")).isInstanceOf(PumphouseException.class);
        assertThatThrownBy(() -> YamlParser.parse("[".repeat(20_000), "f")).isInstanceOf(PumphouseException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkIsFollowed(String encoding, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "\uFEFFname: café\r\n", Charset.forName(encoding));

        assertThat(YamlParser.readText(file, "f")).isEqualTo("name: café\r\n");
    }

    @Test
    void otherEncodingsAreRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "name: café\n", Charset.forName("windows-1252"));

        assertThatThrownBy(() -> YamlParser.readText(file, "f")).hasMessageContaining("save it as UTF-8");
    }
}
