package io.pumphouse.files.xls;

import io.pumphouse.files.grid.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one sheet's values, row by row. Some writers store them in the order in which they were set. */
final class CellRecords {
    // A name that ends in a number is that of the version of Excel that had it.
    static final int INTEGER_2 = 0x0002;
    static final int NUMBER_2 = 0x0003;
    static final int TEXT_2 = 0x0004;
    static final int BOOLEAN_OR_ERROR_2 = 0x0005;
    static final int FORMULA = 0x0006;
    static final int FORMULA_3 = 0x0206;
    static final int FORMULA_4 = 0x0406;
    static final int NUMBER = 0x0203;
    static final int TEXT = 0x0204;
    static final int BOOLEAN_OR_ERROR = 0x0205;
    static final int PACKED_NUMBER = 0x027E;
    static final int PACKED_NUMBERS = 0x00BD;
    static final int RICH_TEXT = 0x00D6;
    static final int SHARED_TEXT = 0x00FD;

    private static final int MERGES = 0x00E5;
    private static final int CHART = 0x0020;

    private final XlsBook book;
    private final int start;
    private final Records cursor;
    private int count;
    private int taken;
    // For each record, its row and then its offset. Empty if the records are in order already.
    private long[] sorted = {};

    /** Goes out of bounds if the sheet is not whole. */
    CellRecords(XlsBook book, int start) {
        this.book = book;
        this.start = start;
        cursor = first();
        if (cursor.shortAt(2) == CHART) {
            return;
        }
        boolean inOrder = true;
        int lastRow = 0;
        for (Records records = first(); nextValue(records); count++) {
            inOrder &= records.shortAt(0) >= lastRow;
            lastRow = records.shortAt(0);
        }
        if (!inOrder) {
            sorted = new long[count];
            Records records = first();
            for (int index = 0; nextValue(records); index++) {
                sorted[index] = (long) records.shortAt(0) << Integer.SIZE | records.offset();
            }
            Arrays.sort(sorted);
        }
    }

    private Records first() {
        Records records = book.records(start);
        if (!records.next() || !records.isStart()) {
            throw new IndexOutOfBoundsException();
        }
        return records;
    }

    /** Moves to the sheet's next record, passing over the charts in it, which keep copies of values. */
    private static boolean nextOwn(Records records) {
        int depth = 0;
        // No record is all zeros, but the missing end of a file's last sector is.
        while (records.next() && (records.type() != 0 || records.length() > 0)) {
            if (records.isStart()) {
                depth++;
            } else if (depth == 0) {
                return records.type() != Records.END;
            } else if (records.type() == Records.END) {
                depth--;
            }
        }
        throw new IndexOutOfBoundsException();
    }

    private static boolean nextValue(Records records) {
        while (nextOwn(records)) {
            if (isValue(records.type())) {
                return true;
            }
        }
        return false;
    }

    static boolean isValue(int type) {
        return switch (type) {
            case INTEGER_2, NUMBER_2, TEXT_2, BOOLEAN_OR_ERROR_2, FORMULA, FORMULA_3, FORMULA_4 -> true;
            case NUMBER, TEXT, BOOLEAN_OR_ERROR, PACKED_NUMBER, PACKED_NUMBERS, RICH_TEXT, SHARED_TEXT -> true;
            default -> false;
        };
    }

    /** The next record, or null. It is valid until the next call. */
    @Nullable
    Records next() {
        if (taken == count) {
            return null;
        }
        if (sorted.length > 0) {
            cursor.moveTo((int) sorted[taken]);
        } else {
            nextValue(cursor);
        }
        taken++;
        return cursor;
    }

    List<Range> merged() {
        List<Range> ranges = new ArrayList<>();
        Records records = first();
        while (count > 0 && nextOwn(records)) {
            for (int at = 2; records.type() == MERGES && at + 8 <= records.length(); at += 8) {
                ranges.add(new Range(
                        records.shortAt(at) + 1L,
                        records.shortAt(at + 2) + 1L,
                        records.shortAt(at + 4),
                        records.shortAt(at + 6) + 1));
            }
        }
        return ranges;
    }

    double progress() {
        return (double) taken / Math.max(1, count);
    }
}
