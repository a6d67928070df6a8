package io.pumphouse.files.dbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.records.StoredText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The code page that a table's header names by one byte, its language driver. */
final class CodePages {
    /** Each row is a code page and then its drivers. */
    private static final int[][] DRIVERS = {
        {437, 0x01, 0x09, 0x0B, 0x0D, 0x0F, 0x11, 0x15, 0x18, 0x19, 0x1B},
        {737, 0x6A, 0x86},
        {850, 0x02, 0x0A, 0x0E, 0x10, 0x12, 0x14, 0x16, 0x1A, 0x1D, 0x25, 0x37},
        {852, 0x64, 0x1F, 0x22, 0x23, 0x40, 0x87},
        {857, 0x6B, 0x88},
        {860, 0x24},
        {861, 0x67},
        {863, 0x1C, 0x6C},
        {865, 0x66, 0x08, 0x17},
        {866, 0x65, 0x26},
        {874, 0x7C, 0x50},
        {932, 0x7B, 0x13},
        {936, 0x7A, 0x4D},
        {949, 0x79, 0x4E},
        {950, 0x78, 0x4F},
        {1250, 0xC8},
        {1251, 0xC9},
        {1252, 0x03, 0x57, 0x58, 0x59},
        {1253, 0xCB},
        {1254, 0xCA},
        {1255, 0x7D},
        {1256, 0x7E},
        {1257, 0xCC},
        {10000, 0x04},
        {10006, 0x98},
        {10007, 0x96},
        {10029, 0x97}
    };

    private static final Pattern NUMBERED = Pattern.compile("(?:ANSI |OEM |CP|DB)?(\\d{3,4}|65001)(?:[A-Z]{2}\\d)?");
    private static final int LONGEST_NAME = 40;

    private CodePages() {}

    static @Nullable Charset ofDriver(int driver) {
        for (int[] row : DRIVERS) {
            if (Arrays.stream(row).skip(1).anyMatch(known -> known == driver)) {
                return StoredText.codePage(row[0]);
            }
        }
        return null;
    }

    /** 0 if there is none. */
    static int driverOf(Charset encoding) {
        return Arrays.stream(DRIVERS)
                .filter(row -> encoding.equals(StoredText.codePage(row[0])))
                .mapToInt(row -> row[1])
                .findFirst()
                .orElse(0);
    }

    /** The encoding in a .cpg file, which map programs put beside a table. */
    static @Nullable Charset ofCompanion(LocalFile table) throws IOException {
        LocalFile companion = table.companion("cpg").orElse(null);
        if (companion == null) {
            return null;
        }
        try (InputStream name = Files.newInputStream(companion.path())) {
            return named(new String(name.readNBytes(LONGEST_NAME), ISO_8859_1).strip());
        }
    }

    /** By a name such as UTF-8, ANSI 1251, 88591 or, as dBase 7 has it, DB850US0. */
    static @Nullable Charset named(String text) {
        String name = text.toUpperCase(Locale.ROOT).replaceFirst("^8859-?", "ISO-8859-");
        Matcher numbered = NUMBERED.matcher(name);
        if (numbered.matches() || name.startsWith("DBWIN")) {
            return StoredText.codePage(name.startsWith("DBWIN") ? 1252 : Integer.parseInt(numbered.group(1)));
        }
        return name.matches("[A-Z][\\w-]*") && Charset.isSupported(name) ? Charset.forName(name) : null;
    }
}
