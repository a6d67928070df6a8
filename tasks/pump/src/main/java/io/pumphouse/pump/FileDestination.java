package io.pumphouse.pump;

import io.pumphouse.api.component.Destination;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.FileName;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a staged file, which takes its name when the step commits. */
record FileDestination(FileName name, @Nullable FileStore store, List<FileFormat> formats, WriteOptions options)
        implements Destination.Plan {
    @Override
    public Transform.Operator open(Schema input, StepContext context) {
        LocalFile target = name.locate(context.variables(), store);
        if (Files.isDirectory(target.path())) {
            throw SettingChecks.wrong(null, "'" + target.name() + "' is a folder; name a file");
        }
        FileFormat format = new Formats(formats).toWrite(target.name());
        LocalFile staged = new LocalFile(context.stage(target.path()), target.name());
        return new Writing(input, format.write(staged, input, options));
    }

    private record Writing(Schema schema, RowWriter writer) implements Transform.Operator {
        @Override
        public void accept(Batch batch, Output output) {
            Batch good = Rejections.sift(batch, batch, errorCells(batch), output);
            writer.write(good);
            output.emit(good);
        }

        private RowErrors errorCells(Batch batch) {
            RowErrors errors = new RowErrors();
            for (int i = 0; i < schema.size(); i++) {
                Rejections.noteErrorCells(batch.vector(i), schema.column(i).name(), errors);
            }
            return errors;
        }

        @Override
        public void finish(Output output) {
            writer.finish();
        }

        @Override
        public void close() {
            writer.close();
        }
    }
}
