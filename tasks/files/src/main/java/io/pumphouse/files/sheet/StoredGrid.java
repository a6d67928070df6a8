package io.pumphouse.files.sheet;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Range;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One sheet of a {@link StoredBook}. */
final class StoredGrid extends SheetGrid {
    private static final CellKind[] KINDS = CellKind.values();

    private final int sheet;
    private final ByteBuffer entries;
    private int next;
    private int firstCell;
    private int repeatsLeft;

    StoredGrid(LocalFile file, Book.Sheet sheet, ByteBuffer entries) {
        super(file, sheet.name(), false);
        this.sheet = sheet.position();
        this.entries = entries;
    }

    @Override
    protected boolean readRow(Cells cells) {
        while (repeatsLeft == 0) {
            if (next == entries.limit()) {
                return false;
            }
            int content = next + StoredBook.ENTRY_HEAD;
            if (is(StoredBook.ROW, next)) {
                row = entries.getInt(content) - 1L;
                repeatsLeft = entries.getInt(content + 4);
                firstCell = content + 8;
            }
            next = after(next);
        }
        repeatsLeft--;
        row++;
        for (int at = firstCell; at < next; ) {
            int column = entries.getShort(at);
            int end = column + entries.getShort(at + 2);
            int length = entries.getInt(at + 5);
            for (; column < end; column++) {
                writer.copy(entries, at + StoredBook.CELL_HEAD, length);
                if (!put(cells, column, KINDS[entries.get(at + 4)])) {
                    throw damaged(column, "is stored twice");
                }
            }
            at += StoredBook.CELL_HEAD + length;
        }
        return true;
    }

    private boolean is(byte tag, int entry) {
        return entries.get(entry) == tag && entries.getInt(entry + 1) == sheet;
    }

    private int after(int entry) {
        return entry + StoredBook.ENTRY_HEAD + entries.getInt(entry + 5);
    }

    @Override
    public List<Range> merged() {
        List<Range> ranges = new ArrayList<>();
        for (int entry = 0; entry < entries.limit(); entry = after(entry)) {
            if (is(StoredBook.MERGE, entry)) {
                int at = entry + StoredBook.ENTRY_HEAD;
                ranges.add(new Range(
                        entries.getInt(at), entries.getInt(at + 4), entries.getInt(at + 8), entries.getInt(at + 12)));
            }
        }
        return ranges;
    }

    @Override
    public double progress() {
        return (double) next / Math.max(1, entries.limit());
    }
}
