package io.pumphouse.files.records;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes batches of {@link Records}, and rejects those with a bad value. */
public final class RecordReader implements RowReader {
    private final LocalFile file;
    private final Records records;
    private final Origin origin;
    private final BatchBuilder rows;
    private boolean ended;

    /** Opens a file's records from their start. */
    @FunctionalInterface
    public interface Opener {
        Records open() throws IOException;
    }

    public static RowReader open(LocalFile file, ReadOptions options, Opener opener) {
        InputFiles.size(file);
        try {
            Records records = opener.open();
            try {
                return new RecordReader(file, options, records, () -> open(file, options, opener));
            } catch (RuntimeException e) {
                records.close();
                throw e;
            }
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    private RecordReader(LocalFile file, ReadOptions options, Records records, Supplier<RowReader> reread) {
        this.file = file;
        this.records = records;
        origin = new Origin(file.name(), records.table());
        rows = new BatchBuilder(named(file, records.columns(), options), origin, reread);
    }

    /** The columns under their own names or, if the settings give them, under {@code names}. */
    public static Schema named(LocalFile file, List<Column> columns, ReadOptions options) {
        Limits.checkColumns(file, columns.size());
        List<String> names = options.layout().names();
        if (names.isEmpty()) {
            return new Schema(columns);
        }
        if (names.size() != columns.size()) {
            throw InputFiles.failure(
                    names.size() < columns.size() ? ErrorCode.EXTRA_COLUMN : ErrorCode.MISSING_COLUMN,
                    file,
                    "there are " + columns.size() + " columns, but 'names' has " + names.size()
                            + "; give one name for each");
        }
        return new Schema(IntStream.range(0, names.size())
                .mapToObj(i -> new Column(names.get(i), columns.get(i).type()))
                .toList());
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        BitSet bad = new BitSet();
        try {
            while (!ended && !rows.isFull()) {
                long number = records.advance();
                ended = number == 0;
                if (!ended) {
                    bad.set(rows.row(), !readRow(number, rejects));
                    rows.endRow(number);
                }
            }
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
        if (rows.row() == 0) {
            return null;
        }
        Batch batch = rows.take();
        return bad.isEmpty()
                ? batch
                : batch.take(IntStream.range(0, batch.size())
                        .filter(row -> !bad.get(row))
                        .toArray());
    }

    private boolean readRow(long number, Consumer<RejectedRow> rejects) throws IOException {
        Map<Integer, BadValue> bad = null;
        int width = schema().size();
        for (int i = 0; i < width; i++) {
            try {
                records.read(i, rows.vector(i), rows.row());
            } catch (BadValue value) {
                bad = bad == null ? new HashMap<>() : bad;
                bad.put(i, value);
            } catch (PumphouseException e) {
                throw e.orAt(origin.at(number, schema().column(i).name()));
            }
        }
        if (bad != null) {
            rejects.accept(rejected(number, bad));
        }
        return bad == null;
    }

    private RejectedRow rejected(long number, Map<Integer, BadValue> bad) {
        List<String> names = schema().names();
        List<RejectedRow.Problem> problems = new ArrayList<>();
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            BadValue value = bad.get(i);
            values.add(value == null ? rows.vector(i).text(rows.row()) : value.stored());
            if (value != null) {
                problems.add(new RejectedRow.Problem(
                        ErrorCode.BAD_VALUE, origin.at(number, names.get(i)), requireNonNull(value.getMessage())));
            }
        }
        return new RejectedRow(problems, names, values);
    }

    @Override
    public double progress() {
        return ended ? 1 : records.progress();
    }

    @Override
    public void close() {
        try {
            records.close();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}
