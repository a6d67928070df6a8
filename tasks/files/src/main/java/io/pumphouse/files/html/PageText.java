package io.pumphouse.files.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.TextInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/** A page's characters. It notes whether they end inside a table, since a parser would close that in silence. */
final class PageText extends Reader {
    // Pages that name the first of each pair are written in the second, and browsers read them so.
    private static final Map<String, String> WIDER = Map.of(
            "ISO-8859-1", "windows-1252",
            "US-ASCII", "windows-1252",
            "ISO-8859-9", "windows-1254",
            "GB2312", "GB18030",
            "Shift_JIS", "windows-31j",
            "EUC-KR", "x-windows-949");

    private static final long CELL = pack("<td");
    private static final long ROW = pack("<tr");
    private static final long TABLE_END = pack("</tab");
    private static final long BODY_END = pack("</bod");
    private static final long PAGE_END = pack("</htm");

    private final LocalFile file;
    private final TextInput characters;
    private long recent;
    private boolean inTable;

    PageText(LocalFile file, @Nullable Charset declared) throws IOException {
        this.file = file;
        characters = new TextInput(file, declared != null ? declared : ownCharset(file));
    }

    private static Charset ownCharset(LocalFile file) throws IOException {
        byte[] head = new Specimen(file).head().getBytes(ISO_8859_1);
        String own =
                Jsoup.parse(new ByteArrayInputStream(head), null, "").charset().name();
        // A page that could say UTF-16 in single bytes is not in it. One that is has a byte order mark.
        return own.startsWith("UTF-16") ? UTF_8 : Charset.forName(WIDER.getOrDefault(own, own));
    }

    private static long pack(String tag) {
        return tag.chars().asLongStream().reduce(0, (packed, next) -> packed << Byte.SIZE | next);
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        characters.startToken();
        int count = characters.read(into, offset, length);
        for (int at = offset; at < offset + count; at++) {
            // This bit makes a letter small, and leaves the brackets and the slash as they are.
            recent = recent << Byte.SIZE | Math.min(0xFF, into[at] | 0x20);
            long three = recent & 0xFF_FFFF;
            long five = recent & 0xFF_FFFF_FFFFL;
            inTable = three == CELL
                    || three == ROW
                    || (inTable && five != TABLE_END && five != BODY_END && five != PAGE_END);
        }
        if (count < 0 && inTable) {
            throw InputFiles.failure(
                    ErrorCode.UNREADABLE_FILE,
                    file,
                    "the page ends inside a table, so it seems cut short; send it again");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        characters.close();
    }
}
