package io.pumphouse.files.archive;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** One file of any format, compressed by gzip. */
public final class GzipFormat extends ArchiveFormat {
    private static final int BUFFER_BYTES = 64 * 1024;

    public GzipFormat() {
        this(null, 0);
    }

    private GzipFormat(@Nullable FileFormat inner, int depth) {
        super(inner, depth);
    }

    @Override
    ArchiveFormat with(@Nullable FileFormat chosen, int newDepth) {
        return new GzipFormat(chosen, newDepth);
    }

    @Override
    public String name() {
        return "gzip";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return specimen.head().startsWith("\u001F\u008B") ? Match.CERTAIN : Match.NO;
    }

    @Override
    Content unpack(LocalFile file, ReadOptions options, Unpacked unpacked) {
        return new Content(inflate(file, unpacked), options);
    }

    private static LocalFile inflate(LocalFile file, Unpacked unpacked) {
        Path path = unpacked.add(copy -> {
            try (InputStream packed = Files.newInputStream(file.path());
                    InputStream content = new GZIPInputStream(packed, BUFFER_BYTES)) {
                unpacked.copy(content, copy);
            }
        });
        return new LocalFile(path, file.name(), extension -> Optional.empty());
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("gz");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        String plainName = file.name().replaceFirst("(?i)\\.gz$", "");
        FileFormat format = Formats.installed().toWrite(plainName, inner);
        Scratch scratch = new Scratch();
        try {
            Path plain = scratch.newFile();
            return new Compressing(
                    format.write(new LocalFile(plain, plainName, extension -> Optional.empty()), schema, options),
                    plain,
                    file,
                    scratch);
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** The usual level takes several times as long, for a file that is about a fifth smaller. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream packed) throws IOException {
            super(packed, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    private record Compressing(RowWriter rows, Path plain, LocalFile file, Scratch scratch) implements RowWriter {
        @Override
        public void check(Batch batch, RowErrors errors) {
            rows.check(batch, errors);
        }

        @Override
        public void write(Batch batch) {
            rows.write(batch);
        }

        @Override
        public void finish() {
            rows.finish();
            try (OutputStream packed = Files.newOutputStream(file.path());
                    OutputStream content = new QuickGzip(packed)) {
                Files.copy(plain, content);
            } catch (IOException e) {
                throw InputFiles.failure(file, e);
            }
        }

        @Override
        public void close() {
            try (scratch) {
                rows.close();
            }
        }
    }
}
