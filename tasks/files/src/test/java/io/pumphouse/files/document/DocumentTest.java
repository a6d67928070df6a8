package io.pumphouse.files.document;

import static io.pumphouse.files.Contents.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.settings.Name;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("export"), text.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            [{'a':1},{'b':{'c':true,'d':null}}] => [a, b.c, b.d] [1, null, null] [null, true, null]
            {'count':1,'tags':['x'],'page':{'data':[{'a':''}]}} => [a] []
            {'a':1} {'a':2} => [a] [1] [2]
            {'a':1,'t':['x',[1.50,{}]]} => [a, t] [1, ["x",[1.50,{}]]]
            [{'t':[]},{'t':null},{'t':'x'}] => [t] [[]] [null] [["x"]]
            [[1,'x'],[2,'y']] => [column1, column2] [1, x] [2, y]
            [1e3,0.10,-0,12345678901234567890.123456789] => [value] [1000] [0.1] [0] [12345678901234567890.123456789]
            <r><o id='1'><n>A &amp; <![CDATA[<B>]]></n></o></r> => [id, n] [1, A & <B>]
            <r at='now'><o><a><b>1</b></a></o><o><c u='kg'>2</c></o></r> => [a.b, c, c.u] [1, null, null] [null, 2, kg]
            <r><made>now</made><o><a>1</a></o><o><a>2</a></o></r> => [a] [1] [2]
            <r><o id='1'><id>2</id><t>x</t><t>y</t></o></r> => [@id, id, t] [1, 2, ["x","y"]]
            <p:r xmlns:p='u'><p:o><p:a>a <b>bold</b> step</p:a><z/></p:o></p:r> => [a, a.b, z] [a bold step, bold, ]
            <r><n>1</n><n>2</n></r> => [n] [1] [2]
            """)
    void findsTheRecordsAndFlattensThem(String text, String rows) throws IOException {
        assertThat(Contents.read(file(text)).table()).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[id],[name]", "[1],[2]", "{id},{name}", "<DATE>,<TIME>", "<DATE>\t<TIME>", "<b>a</b>,c", "[],x"
            })
    void leavesDelimitedTextThatStartsWithABracket(String header) throws IOException {
        Path csv = file(header + "\n" + (header.contains("\t") ? "1\t2" : "1,2") + "\n");
        assertThat(Contents.read(csv).rows()).containsExactly(List.of("1", "2"));
    }

    @Test
    void findsAColumnThatOnlyTheLastRecordHas() throws IOException {
        Contents read = Contents.read(file("{'a':1}\n".repeat(5000) + "{'late':2}\n"));
        assertThat(read.columns()).containsExactly("a", "late");
        assertThat(read.rows()).hasSize(5001).last().isEqualTo(Arrays.asList(null, "2"));
    }

    @Test
    void takesALoneLineForARecordButAnArrayForAListInAFileNamedForLines() throws IOException {
        Path file = folder.resolve("a.jsonl");
        assertThat(Contents.read(Files.writeString(file, "{\"id\":1,\"l\":[{}]}"))
                        .table())
                .isEqualTo("[id, l] [1, [{}]]");
        assertThat(Contents.read(Files.writeString(file, "[{\"id\":1},{\"id\":2}]"))
                        .table())
                .isEqualTo("[id] [1] [2]");
    }

    @Test
    void asksWhereSeveralThingsCouldBeTheRecords() throws IOException {
        Path json = file("{'data':[],'errors':[{'code':7}]}");
        assertFails(() -> Contents.read(json), ErrorCode.AMBIGUOUS_LAYOUT, "/data, /errors");
        assertThat(Contents.read(json, "records", "errors").table()).isEqualTo("[code] [7]");
        assertThat(Contents.read(json, "records", "/data", "expected", "id").table())
                .isEqualTo("[id]");
        assertFails(() -> Contents.read(json, "records", "/eror"), ErrorCode.MISSING_COLUMN, "'eror'");

        Path xml = file("<r><o><id>1</id><l n='1'/><l n='2'/></o></r>");
        assertFails(() -> Contents.read(xml), ErrorCode.AMBIGUOUS_LAYOUT, "/r/o/l, /r/o");
        assertThat(Contents.read(xml, "records", "/r/o").table())
                .isEqualTo("[id, l] [1, [{\"n\":\"1\"},{\"n\":\"2\"}]]");
    }

    @Test
    void givesListsOutputsThatLeadBackToTheirParents() throws IOException {
        Path json = file("[{'id':'A','l':[{'n':1,'p':[5,6]},{'n':2}]},{'id':'B','l':[{'n':3,'p':[7]}]}]");
        Map<Name, String> children = Map.of(name("lines"), "l", name("parts"), "l/p");

        assertThat(outputs(Contents.open(json, "children", children)))
                .containsEntry("", "[id, record_number] [A, 1] [B, 2]")
                .containsEntry("lines", "[n, parent_record_number, record_number] [1, 1, 1] [2, 1, 2] [3, 2, 3]")
                .containsEntry("parts", "[value, parent_record_number] [5, 1] [6, 1] [7, 3]");
        assertThat(outputs(
                        Contents.open(json, "children", Map.of(name("lines"), "l"), "parentKey", List.of(name("id")))))
                .containsEntry("", "[id] [A] [B]")
                .containsEntry("lines", "[n, p, parent_id] [1, [5,6], A] [2, null, A] [3, [7], B]");
        assertFails(
                () -> Contents.open(json, "children", Map.of(name("parts"), "l/p")), ErrorCode.BAD_SETTING, "inside");
    }

    @Test
    void keepsEveryChildOfRecordsThatSpanBatches() throws IOException {
        Path xml = file("<r>" + ("<o>" + "<l>1</l>".repeat(3000) + "</o>").repeat(3) + "</r>");
        assertThat(outputs(Contents.open(xml, "children", Map.of(name("l"), "l"))))
                .containsEntry(
                        "l",
                        "[l, parent_record_number]"
                                + Stream.of(1, 2, 3)
                                        .map(n -> (" [1, " + n + "]").repeat(3000))
                                        .collect(Collectors.joining()));
    }

    private static Name name(String text) {
        return new Name(text, Location.named("test"));
    }

    private static Map<String, String> outputs(RowReader reader) {
        Map<String, StringBuilder> tables = new HashMap<>(
                Map.of("", new StringBuilder(reader.schema().names().toString())));
        reader.sideOutputs()
                .forEach((name, schema) ->
                        tables.put(name, new StringBuilder(schema.names().toString())));
        BiConsumer<String, Batch> add = (name, batch) -> IntStream.range(0, batch.size())
                .forEach(row -> tables.get(name).append(' ').append(batch.texts(row)));
        try (reader) {
            for (Batch batch = reader.next(row -> {}); batch != null; batch = reader.next(row -> {})) {
                add.accept("", batch);
                reader.drainSideOutputs(add);
            }
            reader.drainSideOutputs(add);
        }
        return tables.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, table -> table.getValue().toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            [{'a':1,'a':2}] => UNREADABLE_FILE => Duplicate
            [{'a':1},] => UNREADABLE_FILE => export:1:
            [{'a':'\\ud800'}] => BAD_ENCODING => half of a character
            [{'a':1e999999999}] => LIMIT_EXCEEDED => exponent
            [1,2] [3,4] => AMBIGUOUS_LAYOUT => jsonl
            /* sent */ [{'a':1}] => UNREADABLE_FILE => JSON
            [] => EMPTY_INPUT => no records
            <r><o><a>1</o></r> => UNREADABLE_FILE => export:1:
            <!DOCTYPE r [<!ENTITY e SYSTEM 'export'>]><r><o><a>&e;</a></o></r> => UNREADABLE_FILE => entity
            """)
    void refusesWhatIsFaulty(String text, ErrorCode code, String words) throws IOException {
        Path file = file(text);
        assertFails(() -> Contents.read(file), code, words);
    }

    @Test
    void holdsToItsLimits() throws IOException {
        for (String deep : List.of("{'a':".repeat(300), "<?xml version='1.0'?>" + "<a>".repeat(300))) {
            Path file = file(deep);
            assertFails(() -> Contents.read(file), ErrorCode.LIMIT_EXCEEDED, "200 deep");
        }
        Path wide = file(
                IntStream.range(0, 20_000).mapToObj(i -> "{'c" + i + "':1}\n").collect(Collectors.joining()));
        assertFails(() -> Contents.read(wide), ErrorCode.LIMIT_EXCEEDED, "16384 columns");
    }

    @Test
    void takesTheEncodingFromTheMarkTheDeclarationOrTheSetting() throws IOException {
        Path file = folder.resolve("export");
        Files.writeString(file, "<?xml version='1.0' encoding='ISO-8859-1'?><r><o a='é'/></r>", ISO_8859_1);
        assertThat(Contents.read(file).table()).isEqualTo("[a] [é]");
        Files.writeString(file, "\uFEFF[{\"a\":\"é\"}]", UTF_16LE);
        assertThat(Contents.read(file).table()).isEqualTo("[a] [é]");
        Files.writeString(file, "[\n{\"a\":\"é\"}]", ISO_8859_1);
        assertFails(() -> Contents.read(file), ErrorCode.BAD_ENCODING, "line 2", "'encoding'");
        assertThat(Contents.read(file, "encoding", "windows-1252").table()).isEqualTo("[a] [é]");
        assertFails(() -> Contents.read(file, "skipLines", 1), ErrorCode.BAD_SETTING, "'skipLines' does not apply");
    }
}
