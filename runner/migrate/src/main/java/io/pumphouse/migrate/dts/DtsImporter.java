package io.pumphouse.migrate.dts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.migrate.Importer;
import io.pumphouse.migrate.draft.Drafts;
import io.pumphouse.migrate.vb.Untranslatable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** Converts DTS 2000 packages that were saved as Visual Basic. */
public final class DtsImporter implements Importer {
    private static final String EXPORT = "in DTS Designer choose Package, Save As, and the location Visual Basic File,"
            + " and convert the .bas file that it writes";

    @Override
    public Set<String> extensions() {
        return Set.of(".bas", ".dts");
    }

    @Override
    public void convert(Path file, Drafts drafts) throws IOException {
        String fileName = String.valueOf(file.getFileName());
        if (fileName.toLowerCase(Locale.ROOT).endsWith(".dts")) {
            throw refusal("a .dts file is encrypted, even with no password; " + EXPORT);
        }
        Export export = read(file);
        if (export.pack.all("Steps").isEmpty()) {
            throw refusal("this Visual Basic builds no DTS package in the way that an export does; " + EXPORT);
        }
        String name = export.pack.name().isEmpty() ? fileName.replaceFirst("\\.\\w+$", "") : export.pack.name();
        drafts.add(file.toString(), name, draft -> {
            try {
                new Workflow(export, new Conversion(export.pack, draft, drafts)).write();
            } catch (Untranslatable e) {
                throw refusal(e.reason());
            }
        });
    }

    private static Export read(Path file) throws IOException {
        try {
            return new Export(text(file).replaceFirst("^\\x{FEFF}", ""));
        } catch (Untranslatable e) {
            throw refusal(e.reason());
        } catch (StackOverflowError e) {
            throw refusal("it is nested too deeply to convert; " + EXPORT);
        }
    }

    /** DTS writes the Windows code page, and editors since then UTF-8. */
    private static String text(Path file) throws IOException {
        try {
            return Files.readString(file, UTF_8);
        } catch (CharacterCodingException e) {
            return new String(Files.readAllBytes(file), Charset.forName("windows-1252"));
        }
    }

    private static PumphouseException refusal(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}
