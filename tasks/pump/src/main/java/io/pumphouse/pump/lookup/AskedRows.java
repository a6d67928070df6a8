package io.pumphouse.pump.lookup;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.spill.MemoryBudget;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.RowCodec;
import io.pumphouse.pump.spill.RowGatherer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A table that is asked for the keys of each batch. A partial cache keeps the answers, for this run alone. */
final class AskedRows implements LookupRows {
    private static final int BYTES_PER_ENTRY = 160;

    private final Matching matching;
    private final KeyQuery query;
    private final KeyEncoder encoder;
    private final RowCodec codec;
    private final RowGatherer gatherer;
    private final MemoryBudget.Share share = MemoryBudget.shared().newShare();
    // The packed rows of each key, the least recently used first.
    private final Map<ByteBuffer, List<byte[]>> answers = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    AskedRows(Matching matching, KeyQuery query) {
        this.matching = matching;
        this.query = query;
        encoder = KeyEncoder.plain(query.keySize());
        codec = new RowCodec(matching.prepared());
        gatherer = new RowGatherer(codec);
    }

    @Override
    public Candidates candidatesFor(List<Vector> wholeKey, int rows) {
        List<Vector> key = query.askedPart(wholeKey);
        Packed keys = encoder.encode(key, rows);
        Set<ByteBuffer> wanted = new LinkedHashSet<>();
        Map<ByteBuffer, Integer> unknown = new LinkedHashMap<>();
        for (int row = 0; row < rows; row++) {
            ByteBuffer one = ByteBuffer.wrap(keys.copy(row));
            if (wanted.add(one) && !answers.containsKey(one)) {
                unknown.put(one, row);
            }
        }
        ask(key, unknown);
        List<Batch> found = new ArrayList<>();
        for (ByteBuffer one : wanted) {
            for (byte[] row : answers.getOrDefault(one, List.of())) {
                gatherer.add(row, 0, row.length - Long.BYTES, found::add);
            }
        }
        gatherer.flush(found::add);
        forgetOldest();
        return new Candidates(matching, found);
    }

    private void ask(List<Vector> key, Map<ByteBuffer, Integer> unknown) {
        List<ByteBuffer> all = List.copyOf(unknown.keySet());
        for (int from = 0; from < all.size(); from += query.mostKeys()) {
            Map<ByteBuffer, List<byte[]>> fresh = new HashMap<>();
            List<ByteBuffer> some = all.subList(from, Math.min(all.size(), from + query.mostKeys()));
            some.forEach(one -> fresh.put(one, new ArrayList<>(1)));
            query.fetch(
                    key, some.stream().mapToInt(unknown::get).toArray(), batch -> file(matching.prepare(batch), fresh));
            fresh.forEach((one, rows) -> bytes += weight(one, rows));
            answers.putAll(fresh);
        }
    }

    /** The database may also give rows that only its own rules find equal, as when it ignores case. */
    private void file(Batch rows, Map<ByteBuffer, List<byte[]>> fresh) {
        Packed keys = encoder.encode(query.askedPart(matching.keyOfPrepared(rows.vectors())), rows.size());
        Packed packed = codec.encode(rows);
        for (int row = 0; row < rows.size(); row++) {
            List<byte[]> answer = fresh.get(ByteBuffer.wrap(keys.copy(row)));
            if (answer != null) {
                answer.add(Arrays.copyOfRange(packed.data(), packed.start(row), packed.end(row) + Long.BYTES));
            }
        }
    }

    private static long weight(ByteBuffer key, List<byte[]> rows) {
        long weight = BYTES_PER_ENTRY + (long) key.capacity();
        for (byte[] row : rows) {
            weight += row.length + 24;
        }
        return weight;
    }

    private void forgetOldest() {
        boolean keepsAny = matching.settings().cache() == Lookup.Cache.PARTIAL;
        Iterator<Map.Entry<ByteBuffer, List<byte[]>>> oldest =
                answers.entrySet().iterator();
        while (!(keepsAny && share.hold(bytes)) && oldest.hasNext()) {
            Map.Entry<ByteBuffer, List<byte[]>> entry = oldest.next();
            bytes -= weight(entry.getKey(), entry.getValue());
            oldest.remove();
        }
    }

    @Override
    public void close() {
        share.close();
    }
}
