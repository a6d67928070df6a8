package io.pumphouse.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UploadTest extends ServedSite {
    private static final String RAW = "sales?department=north&fileName=a.csv";
    private static final String END = "--edge--\r\n";
    private static final String DEPARTMENT = part("name=\"department\"", "north");

    private static String part(String names, String content) {
        return "--edge\r\nContent-Disposition: form-data; " + names + "\r\n\r\n" + content + "\r\n";
    }

    private static String file(String field, String content) {
        return part("name=\"" + field + "\"; filename=\"a.csv\"", content);
    }

    private static HttpRequest.Builder form(byte[] body) {
        return trigger("sales", body).header("Content-Type", "multipart/form-data; boundary=edge");
    }

    private static HttpRequest.Builder form(String body) {
        return form(body.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "application/json", "text/csv"})
    void takesANamedBodyAsTheFileWhateverItsType(String type) {
        byte[] content = new byte[LARGEST_FILE];
        new Random(1).nextBytes(content);

        RecordingSite.Posted posted = accepted(trigger(RAW, content).header("Content-Type", type));

        assertThat(posted.content()).isEqualTo(content);
        assertThat(posted.message().file().name()).isEqualTo("a.csv");
        assertThat(posted.message().parameters()).isEqualTo(Map.of("department", "north"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            attachment; filename=a.csv                  | a.csv
            attachment; filename="May; final.csv"       | May; final.csv
            attachment; filename="../../a.csv"          | a.csv
            attachment; filename*=UTF-8''caf%C3%A9.csv  | café.csv
            """)
    void takesTheNameFromTheDispositionWithoutFolders(String disposition, String name) {
        RecordingSite.Posted posted =
                accepted(trigger("sales?department=north", "a").header("Content-Disposition", disposition));

        assertThat(posted.message().file().name()).isEqualTo(name);
    }

    @Test
    void takesAFormsFileAndFieldsInAnyOrder() {
        RecordingSite.Posted posted = accepted(form(
                part("name=\"upload\"; filename=\"café.csv\"", "a,b\r\n") + part("name=\"department\"", "Köln") + END));

        assertThat(posted.content()).asString(UTF_8).isEqualTo("a,b\r\n");
        assertThat(posted.message().file().name()).isEqualTo("café.csv");
        assertThat(posted.message().parameters()).isEqualTo(Map.of("department", "Köln"));
    }

    @Test
    void keepsEveryByteOfAFormsFileWhereverItsBlocksEnd() {
        Random random = new Random(2);
        List<String> pieces = List.of("\r", "\n", "\r\n", "\r\n--edg", "-", "\u00ff", "\0", "x");
        for (int length : new int[] {0, 1, 2, 3, 50, 9_000, 40_000, 200_000}) {
            String content =
                    random.ints(length, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());

            RecordingSite.Posted posted =
                    accepted(form((DEPARTMENT + file("file", content) + END).getBytes(ISO_8859_1)));

            assertThat(Arrays.mismatch(posted.content(), content.getBytes(ISO_8859_1)))
                    .as("%d pieces", length)
                    .isEqualTo(-1);
        }
    }

    @Test
    void refusesAFormThatIsCutShortOrUnclear() {
        assertRefused(send(form(DEPARTMENT + file("file", "a"))), 400, "cut short");
        assertRefused(send(form(DEPARTMENT + file("file", "a") + file("file", "b") + END)), 400, "more than one file");
        assertRefused(send(form(DEPARTMENT + file("rates", "a") + END)), 400, "would fill 'file'");
        assertRefused(send(form(DEPARTMENT + DEPARTMENT + END)), 400, "given twice");
        assertRefused(send(trigger("sales", END).header("Content-Type", "multipart/form-data")), 400, "no boundary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Content-Length: 1000\r\n", "Transfer-Encoding: chunked\r\n"})
    void postsNothingOfAnAbortedUpload(String framing) throws IOException {
        Socket socket = begin("/api/triggers/" + RAW, LOGIN + framing, "4\r\na,b\n\r\n");
        await().untilAsserted(() -> assertThat(spool).isNotEmptyDirectory());

        socket.shutdownOutput();

        assertThat(answer(socket)).startsWith("HTTP/1.1 400").contains("nothing was posted");
        assertThat(SITE.posted).isEmpty();
    }

    @Test
    void refusesAFileOverTheLimitWhetherOrNotItsLengthIsAnnounced() throws IOException {
        int size = LARGEST_FILE + 1;
        String announced = LOGIN + "Expect: 100-continue\r\nContent-Length: " + size + "\r\n";
        String chunk = Integer.toHexString(size) + "\r\n" + "x".repeat(size) + "\r\n0\r\n\r\n";

        assertThat(answer(begin("/api/triggers/" + RAW, announced, ""))).startsWith("HTTP/1.1 413");
        assertThat(answer(begin("/api/triggers/" + RAW, LOGIN + "Transfer-Encoding: chunked\r\n", chunk)))
                .startsWith("HTTP/1.1 413");
        assertThat(SITE.posted).isEmpty();
    }

    @Test
    void refusesAFileOrANameInAnEncodingThatItDoesNotRead() throws IOException {
        String encoded = part("name=\"file\"; filename=\"a.csv\"\r\nContent-Transfer-Encoding: base64", "YSxi");
        String latin = LOGIN + "Content-Disposition: attachment; filename=café.csv\r\n";

        assertRefused(send(form(DEPARTMENT + encoded + END)), 400, "'base64' is not read");
        assertThat(answer(begin("/api/triggers/sales?department=north", latin, "")))
                .contains("is not ASCII");
        assertThat(answer(begin("/api/triggers/sales?department=north&fileName=café.csv", LOGIN, "")))
                .contains("percent-encoded UTF-8");
    }

    @Test
    void blamesItselfWhenTheSpoolCannotBeWritten() {
        SITE.spool = spool.resolve("absent");

        assertRefused(send(trigger(RAW, "a")), 503, "disk");
        assertRefused(send(form(DEPARTMENT + file("file", "a") + END)), 503, "disk");
    }
}
