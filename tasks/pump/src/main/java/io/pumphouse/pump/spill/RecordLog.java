package io.pumphouse.pump.spill;

import org.jspecify.annotations.Nullable;

/** Keeps records in the order of their adding. They can be read many times, and after closing it is empty again. */
public final class RecordLog implements RecordStore {
    private final MemoryBudget.Share share = MemoryBudget.shared().newShare();
    private final Pages pages = new Pages();
    private @Nullable SpillFile file;

    @Override
    public void add(@Nullable Packed keys, @Nullable Packed rows, int row) {
        pages.add(keys, rows, row);
    }

    /** Adds a record, and settles if that took more memory. */
    public void add(Cursor record) {
        long before = pages.bytes();
        pages.add(record);
        if (pages.bytes() > before) {
            settle();
        }
    }

    @Override
    public void settle() {
        if (file != null || !share.hold(pages.bytes())) {
            spill();
        }
    }

    private SpillFile spill() {
        if (file == null) {
            file = new SpillFile();
        }
        file.addAll(pages.cursor());
        pages.clear();
        share.close();
        return file;
    }

    @Override
    public Cursor cursor() {
        if (file == null) {
            return pages.cursor();
        }
        SpillFile all = spill();
        return all.cursor(0, all.size());
    }

    @Override
    public void close() {
        pages.clear();
        share.close();
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
