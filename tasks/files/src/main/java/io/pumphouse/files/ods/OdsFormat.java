package io.pumphouse.files.ods;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.parts.Archive;
import io.pumphouse.files.parts.Markup;
import io.pumphouse.files.parts.PartStream;
import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.SheetFormat;
import java.io.IOException;

/** OpenDocument spreadsheets, zipped (ods) or flat (fods). */
public final class OdsFormat extends SheetFormat {
    private static final String CONTENT = "content.xml";
    private static final String MANIFEST = "META-INF/manifest.xml";

    @Override
    public String name() {
        return "ods";
    }

    @Override
    public Match recognises(Specimen specimen) {
        String head = specimen.head();
        boolean isOurs = specimen.isZip()
                ? specimen.hasZipEntry("meta-inf/manifest.xml")
                        || (specimen.hasZipEntry("mimetype") && specimen.hasZipEntry(CONTENT))
                : head.contains("urn:oasis:names:tc:opendocument:xmlns:office:")
                        && Markup.root(head).startsWith("document");
        return isOurs ? Match.CERTAIN : Match.NO;
    }

    @Override
    protected Book open(LocalFile file, ReadOptions.Layout layout) throws IOException {
        if (!new Specimen(file).isZip()) {
            try (PartStream stream = PartStream.whole(file)) {
                return OdsParser.parse(file, new XmlPart(stream));
            }
        }
        try (Archive archive = new Archive(file)) {
            if (archive.has(MANIFEST) && isLocked(archive.open(MANIFEST))) {
                throw InputFiles.failure(
                        ErrorCode.UNREADABLE_FILE,
                        file,
                        "an OpenDocument file with a password cannot be read; send it unlocked, or as .xlsx");
            }
            return OdsParser.parse(file, archive.open(CONTENT));
        }
    }

    private static boolean isLocked(XmlPart manifest) {
        while (manifest.nextChild()) {
            if (manifest.nextChild("encryption-data")) {
                return true;
            }
        }
        return false;
    }
}
