package io.pumphouse.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** What every format needs to know about a file before reading it, and the words for refusing it. */
public final class InputFiles {
    public static final String OFFICE_CONTAINER = "\u00D0\u00CF\u0011\u00E0";
    private static final String ZIP = "PK\u0003\u0004";
    private static final String OPEN_DOCUMENT = "mimetypeapplication/vnd.oasis.opendocument";

    private InputFiles() {}

    /** The file's size, which is more than zero. */
    public static long size(LocalFile file) {
        try {
            if (Files.isDirectory(file.path())) {
                throw failure(ErrorCode.UNREADABLE_FILE, file, "this is a folder; name a file in it");
            }
            long size = Files.size(file.path());
            if (size == 0) {
                throw failure(ErrorCode.EMPTY_INPUT, file, "the file is empty (0 bytes); send it again");
            }
            return size;
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** What a file's first bytes say that it is, if they are the signature of a binary format. */
    public static @Nullable String describe(byte[] head) {
        String start = new String(head, ISO_8859_1);
        if (start.startsWith(OFFICE_CONTAINER)) {
            return "an old Excel workbook (.xls) or a workbook with a password";
        } else if (start.startsWith(ZIP) || start.startsWith("PK\u0005\u0006")) {
            return start.contains(OPEN_DOCUMENT) ? "an OpenDocument file (.ods)" : "a zip archive";
        } else if (start.startsWith("\u001F\u008B")) {
            return "a gzip archive";
        } else if (start.startsWith("MIME-Version: 1.0")) {
            return "a mail message or a single-file web page (.mht)";
        } else if (start.startsWith("%PDF-")) {
            return "a PDF document";
        } else if (start.startsWith("PAR1\u0015")) {
            return "a Parquet file";
        } else if (start.startsWith("\u0000\u0001\u0000\u0000Standard ")) {
            return "an Access database";
        } else if (start.startsWith("\u0089PNG") || start.startsWith("\u00FF\u00D8\u00FF")) {
            return "a picture";
        }
        return null;
    }

    /** The encoding that a byte order mark names. {@code head} has one character for each byte. */
    public static @Nullable Charset markedEncoding(String head) {
        if (head.startsWith("\u00EF\u00BB\u00BF")) {
            return UTF_8;
        }
        return head.startsWith("\u00FF\u00FE") ? UTF_16LE : head.startsWith("\u00FE\u00FF") ? UTF_16BE : null;
    }

    public static PumphouseException damaged(LocalFile file, String how) {
        return failure(ErrorCode.UNREADABLE_FILE, file, "the file is cut short or damaged: " + how + "; send it again");
    }

    public static PumphouseException unsupported(LocalFile file, String seemsToBe) {
        return failure(
                ErrorCode.UNREADABLE_FILE,
                file,
                "this seems to be " + seemsToBe + ", which cannot be read; send the rows as a plain .xlsx or CSV file");
    }

    public static PumphouseException failure(ErrorCode code, LocalFile file, String problem) {
        return new PumphouseException(code, Location.named(file.name()), problem);
    }

    public static PumphouseException failure(LocalFile file, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return failure(ErrorCode.FILE_NOT_FOUND, file, "there is no such file; check its name and folder");
        }
        return PumphouseException.of(cause).orAt(Location.named(file.name()));
    }
}
