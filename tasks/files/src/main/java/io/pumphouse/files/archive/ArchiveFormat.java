package io.pumphouse.files.archive;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.Packing;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.files.InputFiles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unpacks one file into a temporary folder, and reads it by its own format. */
abstract class ArchiveFormat implements Packing {
    private static final int MOST_DEPTH = 3;

    /** The format of the file inside, if the user chose one. */
    final @Nullable FileFormat inner;

    private final int depth;

    ArchiveFormat(@Nullable FileFormat inner, int depth) {
        this.inner = inner;
        this.depth = depth;
    }

    /** A file out of an archive, and the settings that are left for it. */
    record Content(LocalFile file, ReadOptions options) {}

    abstract Content unpack(LocalFile file, ReadOptions options, Unpacked unpacked);

    abstract ArchiveFormat with(@Nullable FileFormat chosen, int newDepth);

    @Override
    public final FileFormat around(FileFormat chosen) {
        return with(chosen, depth);
    }

    @Override
    public final RowReader read(LocalFile file, ReadOptions options) {
        Unpacked unpacked = new Unpacked(file);
        return UnpackedReader.open(unpacked, () -> {
            Content content = unpack(file, options, unpacked);
            return formatOf(content.file()).read(content.file(), content.options());
        });
    }

    @Override
    public final List<String> tables(LocalFile file, ReadOptions options) {
        Unpacked unpacked = new Unpacked(file);
        try {
            Content content = unpack(file, options, unpacked);
            return formatOf(content.file()).tables(content.file(), content.options());
        } finally {
            unpacked.release();
        }
    }

    private FileFormat formatOf(LocalFile file) {
        FileFormat format = Formats.installed().toRead(file, inner);
        if (!(format instanceof ArchiveFormat archive)) {
            return format;
        }
        if (depth + 1 == MOST_DEPTH) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "archives lie more than " + MOST_DEPTH + " deep, which is the limit; pack the file once");
        }
        return archive.with(inner, depth + 1);
    }
}
