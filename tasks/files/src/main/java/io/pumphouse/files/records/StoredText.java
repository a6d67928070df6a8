package io.pumphouse.files.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Vector;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** Text that a binary file keeps in a code page. */
public final class StoredText {
    private final CharsetDecoder decoder;
    private final boolean keepsAscii;

    public StoredText(Charset encoding) {
        decoder = encoding.newDecoder();
        keepsAscii =
                encoding.equals(UTF_8) || encoding.name().matches("windows-\\d+|ISO-8859-\\d+|IBM(437|85\\d|86[^4])");
    }

    /** The encoding that DOS and Windows know by this number, if Java has it. */
    public static @Nullable Charset codePage(int number) {
        String name = switch (number) {
            case 65001 -> "UTF-8";
            case 874, 932, 936, 949, 950 -> "ms" + number;
            case 10000 -> "x-MacRoman";
            case 10006 -> "x-MacGreek";
            case 10007 -> "x-MacCyrillic";
            case 10029 -> "x-MacCentralEurope";
            default -> "cp" + number;
        };
        return number >= 437 && Charset.isSupported(name) ? Charset.forName(name) : null;
    }

    /** No bytes are null, since these formats have no empty text. */
    public void set(byte[] bytes, int from, int to, Vector into, int row) {
        int at = from;
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        if (from == to) {
            into.setNull(row);
        } else if (at == to && keepsAscii) {
            ((BytesVector) into).set(row, bytes, from, to);
        } else {
            ((BytesVector) into).set(row, decode(bytes, from, to));
        }
    }

    public String decode(byte[] bytes, int from, int to) {
        try {
            return decoder.decode(ByteBuffer.wrap(bytes, from, to - from)).toString();
        } catch (CharacterCodingException e) {
            throw invalid(null, "the text", decoder.charset());
        }
    }

    /** A column's name, which ends at the first zero byte. */
    public String name(LocalFile file, byte[] bytes, int from, int most) {
        try {
            return decode(bytes, from, endAtZero(bytes, from, from + most)).stripTrailing();
        } catch (PumphouseException e) {
            throw invalid(Location.named(file.name()), "a column's name", decoder.charset());
        }
    }

    public static int endAtZero(byte[] bytes, int from, int to) {
        int end = from;
        while (end < to && bytes[end] != 0) {
            end++;
        }
        return end;
    }

    public static PumphouseException invalid(@Nullable Location location, String what, Charset encoding) {
        return new PumphouseException(
                ErrorCode.BAD_ENCODING,
                location,
                what + " is not valid " + encoding
                        + "; set 'encoding' to the one that the file was saved in, such as windows-1252 or IBM850");
    }
}
