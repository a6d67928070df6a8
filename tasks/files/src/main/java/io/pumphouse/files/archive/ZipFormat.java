package io.pumphouse.files.archive;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import org.jspecify.annotations.Nullable;

/** A file of any format inside a zip archive. */
public final class ZipFormat extends ArchiveFormat {
    public ZipFormat() {
        this(null, 0);
    }

    private ZipFormat(@Nullable FileFormat inner, int depth) {
        super(inner, depth);
    }

    @Override
    ArchiveFormat with(@Nullable FileFormat chosen, int newDepth) {
        return new ZipFormat(chosen, newDepth);
    }

    @Override
    public String name() {
        return "zip";
    }

    /** Office documents are zip archives too, and are left to their own formats, or to be refused for what they are. */
    @Override
    public Match recognises(Specimen specimen) {
        return specimen.isZip() && !specimen.hasZipEntry("[content_types].xml") && !specimen.hasZipEntry("mimetype")
                ? Match.LIKELY
                : Match.NO;
    }

    @Override
    Content unpack(LocalFile file, ReadOptions options, Unpacked unpacked) {
        ZipEntries entries = new ZipEntries(file, unpacked);
        return new Content(
                entries.extract(entries.choose(options.structure().entry())),
                new ReadOptions(
                        options.layout(),
                        options.structure().withoutEntry(),
                        options.shaping(),
                        options.expectedColumns()));
    }
}
