package io.pumphouse.pump.spill;

import org.jspecify.annotations.Nullable;

/** Takes records, and gives them back once they have all come. What the budget has no room for goes to disk. */
public interface RecordStore extends AutoCloseable {
    /** Adds one row's record, which may lack either part. */
    void add(@Nullable Packed keys, @Nullable Packed rows, int row);

    /** Settles with the budget. Call it after each batch. */
    void settle();

    default void addAll(@Nullable Packed keys, Packed rows) {
        for (int row = 0; row < rows.size(); row++) {
            add(keys, rows, row);
        }
        settle();
    }

    Cursor cursor();

    @Override
    void close();
}
