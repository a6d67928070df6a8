package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Ways in which loaders lose or change a file's values. In a file, " / " starts a new line. */
class KnownTrapsTest {
    @TempDir
    Path folder;

    private static Arguments trap(String name, String file, String columns, String result) {
        return Arguments.of(name, file, columns, result);
    }

    static Stream<Arguments> traps() {
        String counted =
                IntStream.rangeClosed(1, 20).mapToObj(number -> " / " + number).collect(Collectors.joining());
        String dayFirst = "{d: {type: date, format: dd/MM/yyyy}}";
        return Stream.of(
                trap("type from the first rows", "part" + counted + " / K9", "{}", "[\"20\"],[\"K9\"]]"),
                trap(
                        "type from the first rows, declared",
                        "part" + counted + " / K9",
                        "{part: int}",
                        "row 22, column 'part': 'K9'"),
                trap("empty at the top", "id,note" + " / 1,".repeat(5000) + " / 2,late", "{}", "[\"2\",\"late\"]]"),
                trap("long text", "note" + counted + " / " + "x".repeat(300), "{}", "\"" + "x".repeat(300) + "\""),
                trap(
                        "long text, narrow",
                        "note" + counted + " / " + "x".repeat(300),
                        "{note: string(255)}",
                        "row 22, column 'note'"),
                trap("leading zeros", "zip / 00501", "{}", "[[\"00501\"]] {\"zip\":\"string\"}"),
                trap("long id", "id / 9007199254740993", "{id: long}", "[[\"9007199254740993\"]]"),
                trap("scale from a sample", "amount / 3.5 / 18.75", "{amount: decimal}", "[[\"3.5\"],[\"18.75\"]]"),
                trap(
                        "decimal comma",
                        "item;price / tea;1.204,50",
                        "{price: {type: decimal, locale: de}}",
                        "\"1204.50\""),
                trap("comma of unknown meaning", "item;n / tea;2,750", "{n: decimal}", "AMBIGUOUS_VALUE"),
                trap("day and month", "d / 05/06/2024 / 25/06/2024", dayFirst, "[[\"2024-06-05\"],[\"2024-06-25\"]]"),
                trap("impossible date", "d / 30/02/2024", dayFirst, "row 2, column 'd': '30/02/2024'"),
                trap("century", "d / 01/07/68 / 01/07/1968", dayFirst, "[[\"1968-07-01\"],[\"1968-07-01\"]]"),
                trap("plain time", "t / 2024-03-31 02:30", "{t: timestamp}", "[[\"2024-03-31T02:30:00\"]]"),
                trap("words for null", "country / NA / NO", "{}", "[[\"NA\"],[\"NO\"]] {\"country\":\"string\"}"),
                trap("bad value", "qty / seven", "{qty: int}", "row 2, column 'qty': 'seven'"),
                trap("short row", "a,b,c / 1,2 / 3,4,5", "{}", "row 2: the row has 2 fields"),
                trap("long row", "a,b / 1,2,3", "{}", "row 2: the row has 3 fields"),
                trap(
                        "break and quote",
                        "a,b / 1,\"say \"\"hi\"\" / twice\"",
                        "{}",
                        "[[\"1\",\"say \\\"hi\\\"\\ntwice\"]]"),
                trap("open quote", "a,b / 1,\"oops" + " / 2,good".repeat(1_300_000), "{}", "row 2: "),
                trap("byte order mark", "\uFEFFid,name / 1,a", "{}", "[\"id\",\"name\"] "),
                trap("no final line end", "a / 1 / 2", "{}", "[[\"1\"],[\"2\"]]"),
                trap("NUL", "a / ab\0cd", "{}", "[[\"ab\\u0000cd\"]]"),
                trap(
                        "columns moved",
                        "qty,id,memo / 5,1,x",
                        "{id: int}",
                        "[\"qty\",\"id\",\"memo\"] [[\"5\",\"1\",\"x\"]]"),
                trap("column lost", "qty,memo / 5,x", "{id: int}", "the input has no column 'id'"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("traps")
    void aValueIsKeptOrRefusedByName(String trap, String text, String columns, String result) throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), text.replace(" / ", "\n"));
        Cli preview = Cli.run("preview", file, "--all", "--json", "--with", "columns=" + columns);

        String shown = preview.exit() != 0
                ? preview.err()
                : Stream.of("columns", "rows", "suggestedColumns")
                        .map(field -> preview.json().get(field).toString())
                        .collect(Collectors.joining(" "));
        assertThat(shown).as(trap).contains(result);
    }
}
