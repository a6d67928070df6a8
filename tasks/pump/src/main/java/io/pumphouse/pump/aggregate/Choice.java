package io.pumphouse.pump.aggregate;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.RowCodec;
import io.pumphouse.pump.spill.RowGatherer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one of each group's values, of any type: the least, the greatest, the first, the last or the only one. */
final class Choice implements Accumulator {
    private static final int BYTES_PER_ARRAY = 24;

    private final Summary summary;
    private final Column input;
    private final Column result;
    private final Schema schema;
    private final RowCodec codec;
    private final RowGatherer gatherer;
    private final KeyEncoder encoder = KeyEncoder.plain(1);
    // Each group's value as a packed row with a word to spare, or null; for the least or greatest, also as a key.
    private byte[][] values = {};
    private byte[][] keys = {};
    private long bytes;
    private CellVector.@Nullable Source source;

    Choice(Summary summary, Column input, Column result) {
        this.summary = summary;
        this.input = input;
        this.result = result;
        schema = Schema.of(input);
        codec = new RowCodec(schema);
        gatherer = new RowGatherer(codec);
    }

    @Override
    public void growTo(int groups) {
        values = Arrays.copyOf(values, groups);
        keys = Arrays.copyOf(keys, groups);
    }

    @Override
    public void add(Batch rows, Vector column, int[] groups) {
        checkSource(rows, column);
        Packed packed = codec.encode(rows.with(schema, List.of(column)));
        Packed order =
                summary == Summary.MIN || summary == Summary.MAX ? encoder.encode(List.of(column), rows.size()) : null;
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (group == NO_GROUP) {
                continue;
            }
            byte[] held = values[group];
            if (held != null && summary == Summary.ONLY) {
                throw second(rows, column, row, held);
            }
            if (held == null || summary == Summary.LAST || (order != null && beats(order, row, keys[group]))) {
                values[group] = replace(held, packed, row, Long.BYTES);
                if (order != null) {
                    keys[group] = replace(keys[group], order, row, 0);
                }
            }
        }
    }

    private boolean beats(Packed order, int row, byte[] key) {
        int sign = order.compare(row, key, 0, key.length);
        return summary == Summary.MIN ? sign < 0 : sign > 0;
    }

    private byte[] replace(byte @Nullable [] held, Packed from, int row, int spare) {
        int length = from.end(row) - from.start(row) + spare;
        byte[] room = held;
        if (room == null || room.length != length) {
            bytes += room == null ? length + BYTES_PER_ARRAY : length - room.length;
            room = new byte[length];
        }
        System.arraycopy(from.data(), from.start(row), room, 0, length);
        return room;
    }

    /** One column of the result can name only one file as the key to its cells' spelling. */
    private void checkSource(Batch rows, Vector column) {
        if (column instanceof CellVector cells && cells.source() != null) {
            if (source != null && !source.equals(cells.source())) {
                String work = summary + ", over rows from several files such as "
                        + rows.origin().source() + ",";
                Keys.requireOrdered(input, rows.locate(0, input.name()), work);
            }
            source = cells.source();
        }
    }

    private PumphouseException second(Batch rows, Vector column, int row, byte[] held) {
        gatherer.append(held, 0, held.length - Long.BYTES);
        Batch first = gatherer.take();
        return new PumphouseException(
                ErrorCode.SEVERAL_MATCHES,
                rows.locate(row, input.name()),
                RowErrors.quote(column.text(row)) + " is a second value for '" + result.name()
                        + "' in its group, after "
                        + RowErrors.quote(first.vector(0).text(0)) + " at " + first.locate(0, null)
                        + "; group by more columns, or choose a summary such as sum or first");
    }

    @Override
    public Vector results(int first, int count, RowErrors errors) {
        List<Vector> parts = new ArrayList<>();
        Consumer<Batch> keep = batch -> parts.add(batch.vector(0));
        int[] places = new int[count];
        int next = 0;
        for (int row = 0; row < count; row++) {
            byte[] value = values[first + row];
            places[row] = value == null ? -1 : next++;
            if (value != null) {
                gatherer.add(value, 0, value.length - Long.BYTES, keep);
            }
        }
        gatherer.flush(keep);
        if (input.type().equals(DataType.CELL)) {
            parts.add(0, new CellVector(0, source));
        }
        return Vector.concat(input.type(), parts).take(places);
    }

    @Override
    public long bytes() {
        return bytes + 2L * Long.BYTES * values.length;
    }
}
