package io.pumphouse.files.grid;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some rows of a {@link Grid}, cell after cell, as spans of one array. Only that array passes on into a batch. */
public final class Cells {
    /** The most bytes in one row. */
    public static final int MOST_ROW_BYTES = 8 << 20;

    private static final int MOST_ROWS = 2 * Batch.TARGET_ROWS;
    private static final int MOST_CELLS = 64 * 1024;
    private static final long NULL = -1;
    private static final CellKind[] KINDS = CellKind.values();

    private byte[] data = {};

    // For each cell: its start in the high half and its end in the low half, and its kind.
    private long[] spans = new long[256];
    private byte[] kinds = new byte[256];
    private int cells;
    private boolean hasKinds;

    // For each row: its first cell, the cell after its last, and its number in the file.
    private int[] firsts = new int[128];
    private int[] limits = new int[128];
    private long[] numbers = new long[128];
    private int rows;
    private int openRow;

    private final Map<Long, String> faultsByNumber = new HashMap<>();

    /** Names the array that the spans point into. Nobody may change those bytes afterwards. */
    public void setData(byte[] bytes) {
        data = bytes;
    }

    public boolean isFull() {
        return rows >= MOST_ROWS || cells >= MOST_CELLS;
    }

    /** How many cells the unfinished row has. */
    public int openWidth() {
        return cells - openRow;
    }

    public void add(int start, int end) {
        append((long) start << Integer.SIZE | end);
    }

    /** As {@link #add}, but an empty span is null. */
    public void addOrNull(int start, int end) {
        append(start == end ? NULL : (long) start << Integer.SIZE | end);
    }

    private void append(long span) {
        if (cells == spans.length) {
            spans = Arrays.copyOf(spans, 4 * cells);
            kinds = Arrays.copyOf(kinds, 4 * cells);
        }
        spans[cells++] = span;
    }

    /** Sets any cell of the unfinished row. Returns false if that cell already had a value. */
    @SuppressWarnings("EnumOrdinal")
    public boolean put(int column, int start, int end, CellKind kind) {
        int cell = openRow + column;
        while (cells <= cell) {
            append(NULL);
        }
        boolean wasFree = spans[cell] == NULL;
        spans[cell] = (long) start << Integer.SIZE | end;
        kinds[cell] = (byte) kind.ordinal();
        hasKinds = true;
        return wasFree;
    }

    /** Moves the end of a cell of the unfinished row. */
    public void shorten(int column, int bytes) {
        spans[openRow + column] -= bytes;
    }

    /** Keeps the unfinished row, unless it has no values. */
    public void endRow(long number) {
        if (isNull(openRow, cells)) {
            abandonRow();
            return;
        }
        if (rows == firsts.length) {
            firsts = Arrays.copyOf(firsts, 4 * rows);
            limits = Arrays.copyOf(limits, 4 * rows);
            numbers = Arrays.copyOf(numbers, 4 * rows);
        }
        firsts[rows] = openRow;
        limits[rows] = cells;
        numbers[rows++] = number;
        openRow = cells;
    }

    public void abandonRow() {
        cells = openRow;
    }

    /** Has the row of this number rejected. */
    public void setFault(long number, String problem) {
        faultsByNumber.put(number, problem);
    }

    void clear() {
        cells = 0;
        rows = 0;
        openRow = 0;
        faultsByNumber.clear();
    }

    /** Forgets what lies outside the range. Returns false if some rows lay below it. */
    boolean clip(Range range) {
        boolean within = rows == 0 || numbers[rows - 1] <= range.lastRow();
        int kept = 0;
        for (int row = 0; row < rows; row++) {
            int limit = firsts[row] + Math.min(width(row), range.endColumn());
            Arrays.fill(spans, firsts[row], Math.min(limit, firsts[row] + range.firstColumn()), NULL);
            if (numbers[row] >= range.firstRow() && numbers[row] <= range.lastRow() && !isNull(firsts[row], limit)) {
                limits[row] = limit;
                moveUp(row, kept++);
            }
        }
        rows = kept;
        return within;
    }

    /** Puts a row in the place of an earlier one that is no longer wanted. */
    void moveUp(int row, int to) {
        firsts[to] = firsts[row];
        limits[to] = limits[row];
        numbers[to] = numbers[row];
    }

    private boolean isNull(int fromCell, int toCell) {
        for (int cell = fromCell; cell < toCell; cell++) {
            if (spans[cell] != NULL) {
                return false;
            }
        }
        return true;
    }

    public int rows() {
        return rows;
    }

    /** Short cells take more memory for their spans than for their text. */
    long heldBytes() {
        return data.length + (long) spans.length * Long.BYTES + kinds.length;
    }

    long number(int row) {
        return numbers[row];
    }

    int width(int row) {
        return limits[row] - firsts[row];
    }

    @Nullable
    String fault(int row) {
        return faultsByNumber.isEmpty() ? null : faultsByNumber.get(numbers[row]);
    }

    private long span(int row, int column) {
        return column < width(row) ? spans[firsts[row] + column] : NULL;
    }

    /** Whether the cell holds nothing that a person would see. */
    boolean isBlank(int row, int column) {
        long span = span(row, column);
        for (int at = start(span); at < (int) span; at++) {
            if (data[at] < 0 || data[at] > ' ') {
                return false;
            }
        }
        return true;
    }

    @Nullable
    String text(int row, int column) {
        long span = span(row, column);
        return span == NULL ? null : new String(data, start(span), (int) span - start(span), UTF_8);
    }

    /** One column of the first {@code size} rows. */
    CellVector vector(int column, int size, CellVector.@Nullable Source source) {
        CellVector vector = new CellVector(size, source, data);
        for (int row = 0; row < size; row++) {
            long span = span(row, column);
            if (span == NULL) {
                vector.setNull(row);
            } else {
                vector.setSpan(row, start(span), (int) span);
                if (hasKinds) {
                    vector.setKind(row, KINDS[kinds[firsts[row] + column]]);
                }
            }
        }
        return vector;
    }

    /** A copy of a cell that is not null, as a vector of one row. */
    CellVector single(int row, int column) {
        long span = span(row, column);
        CellVector value = new CellVector(1, null);
        value.set(0, data, start(span), (int) span);
        value.setKind(0, KINDS[kinds[firsts[row] + column]]);
        return value;
    }

    private static int start(long span) {
        return (int) (span >> Integer.SIZE);
    }
}
