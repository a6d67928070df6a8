package io.pumphouse.pump.spill;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable external sort by key. No key may be the start of a longer one. */
public final class RecordSorter implements RecordStore {
    private static final int MOST_RUNS_MERGED = 64;
    private static final int MOST_RECORDS_IN_A_RUN = 1 << 28;

    private final MemoryBudget.Share share = MemoryBudget.shared().newShare();
    private final Pages pages = new Pages();
    private List<Long> runEnds = new ArrayList<>();
    private @Nullable SpillFile file;

    @Override
    public void add(@Nullable Packed keys, @Nullable Packed rows, int row) {
        pages.add(keys, rows, row);
    }

    @Override
    public void settle() {
        long needed = pages.bytes() + (long) pages.count() * RadixCursor.BYTES_PER_RECORD;
        if (!share.hold(needed) || pages.count() > MOST_RECORDS_IN_A_RUN) {
            spill();
        }
        pages.expectRoom(share.spare());
    }

    private SpillFile spill() {
        if (file == null) {
            file = new SpillFile();
        }
        if (pages.count() > 0) {
            file.addAll(new RadixCursor(pages));
            runEnds.add(file.size());
        }
        pages.clear();
        share.close();
        return file;
    }

    @Override
    public Cursor cursor() {
        if (file == null) {
            return new RadixCursor(pages);
        }
        SpillFile runs = spill();
        while (runEnds.size() > MOST_RUNS_MERGED) {
            runs = lengthenRuns(runs);
        }
        return merge(runs, 0, runEnds.size());
    }

    private SpillFile lengthenRuns(SpillFile shorter) {
        SpillFile longer = new SpillFile();
        file = longer;
        try (shorter) {
            List<Long> ends = new ArrayList<>();
            for (int first = 0; first < runEnds.size(); first += MOST_RUNS_MERGED) {
                longer.addAll(merge(shorter, first, Math.min(runEnds.size(), first + MOST_RUNS_MERGED)));
                ends.add(longer.size());
            }
            runEnds = ends;
        }
        return longer;
    }

    private Cursor merge(SpillFile runs, int from, int to) {
        List<Cursor> cursors = new ArrayList<>();
        for (int run = from; run < to; run++) {
            cursors.add(runs.cursor(run == 0 ? 0 : runEnds.get(run - 1), runEnds.get(run)));
        }
        return new MergeCursor(cursors);
    }

    @Override
    public void close() {
        pages.clear();
        share.close();
        if (file != null) {
            file.close();
        }
    }
}
