package io.pumphouse.files.sheet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.parts.PartStream;
import io.pumphouse.files.sheet.CellWriter.Stored;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A workbook whose sheets all lie in one stream. That is parsed once, and the cells are kept compactly, in a file if
 * they are many, so that any sheet can then be read at once. Repeated rows and cells are kept once.
 */
public final class StoredBook implements Book {
    /** Parses a file into the book. */
    @FunctionalInterface
    public interface Parser {
        void parse(StoredBook book) throws IOException;
    }

    // Each entry is its tag, its sheet and its length, then the content.
    static final byte ROW = 0;
    static final byte MERGE = 1;
    static final int ENTRY_HEAD = 9;
    static final int CELL_HEAD = 9;

    /** The most rows in any spreadsheet program. */
    private static final long MOST_ROWS = 1 << 24;

    private static final int ROW_HEAD = 8;
    private static final int MERGE_BYTES = 16;

    private final LocalFile file;
    private final long mostExpanded = PartStream.mostBytes();
    private final SpillBuffer store = new SpillBuffer();
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<Extent> extents = new ArrayList<>();
    private final CellText text = new CellText();
    private CellWriter writer = new CellWriter(text, false);
    private ByteBuffer row = ByteBuffer.allocate(1024);
    private ByteBuffer entries = ByteBuffer.allocate(0);
    private long rowBytes;
    private long rowColumns;
    private long expanded;

    /** Where a sheet's entries lie. Those of a table within it may lie among them. */
    private static final class Extent {
        private int start;
        private int end;
    }

    private StoredBook(LocalFile file) {
        this.file = file;
    }

    public static Book of(LocalFile file, Parser parser) throws IOException {
        StoredBook book = new StoredBook(file);
        try {
            parser.parse(book);
            book.entries = book.store.finish();
            return book;
        } catch (IOException | RuntimeException e) {
            book.close();
            throw e;
        }
    }

    public void countFrom1904() {
        writer = new CellWriter(text, true);
    }

    /** Returns its position. */
    public int addSheet(String name) {
        sheets.add(new Sheet(sheets.size(), name, true));
        extents.add(new Extent());
        return sheets.size() - 1;
    }

    public void hide(int sheet) {
        sheets.set(sheet, new Sheet(sheet, sheets.get(sheet).name(), false));
    }

    /** Where the next cell's characters are gathered. */
    public CellText text() {
        return text;
    }

    /** Adds the value that {@link #text} spells to the unfinished row, in {@code repeats} columns. */
    public void addCell(long column, long repeats, Stored type, NumberStyle style) {
        if (text.length() > 0) {
            writer.rewind();
            add(column, repeats, writer.write(type, style));
        }
    }

    /** Adds a formula that was never calculated. */
    public void addNoResult(long column, long repeats) {
        writer.rewind();
        add(column, repeats, writer.writeNoResult());
    }

    @SuppressWarnings("EnumOrdinal")
    private void add(long column, long repeats, CellKind kind) {
        int length = writer.used();
        rowBytes += length * repeats;
        rowColumns = Math.max(rowColumns, column + repeats);
        SheetGrid.checkRow(rowBytes, rowColumns);
        if (row.remaining() < CELL_HEAD + length) {
            row = ByteBuffer.allocate(2 * (row.position() + CELL_HEAD + length)).put(row.flip());
        }
        row.putShort((short) column).putShort((short) repeats).put((byte) kind.ordinal());
        row.putInt(length).put(writer.data(), 0, length);
    }

    /** Ends a row, which stands for {@code repeats} rows from {@code number} on. */
    public void endRow(int sheet, long number, long repeats) throws IOException {
        if (row.position() == 0) {
            return;
        }
        if (number + repeats - 1 > MOST_ROWS) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED, file, "a sheet has over " + MOST_ROWS + " rows, the limit; split it");
        }
        expanded += repeats * (rowBytes + rowColumns * Long.BYTES);
        if (expanded >= mostExpanded) {
            PartStream.checkSize(expanded, file);
        }
        entry(ROW, sheet, ROW_HEAD + row.position())
                .putInt((int) number)
                .putInt((int) repeats)
                .put(row.flip());
        row.clear();
        rowBytes = 0;
        rowColumns = 0;
    }

    /** Notes a range by its top left cell and its size. One of a single cell is passed over. */
    public void merge(int sheet, long number, long column, long rows, long columns) throws IOException {
        if ((rows > 1 || columns > 1) && number <= MOST_ROWS && column < SheetGrid.MOST_COLUMNS) {
            entry(MERGE, sheet, MERGE_BYTES)
                    .putInt((int) number)
                    .putInt((int) Math.min(MOST_ROWS, number + rows - 1))
                    .putInt((int) column)
                    .putInt((int) Math.min(SheetGrid.MOST_COLUMNS, column + columns));
        }
    }

    private ByteBuffer entry(byte tag, int sheet, int length) throws IOException {
        ByteBuffer room = store.room(ENTRY_HEAD + length);
        Extent extent = extents.get(sheet);
        extent.start = extent.end == 0 ? (int) store.size() : extent.start;
        extent.end = (int) store.size() + ENTRY_HEAD + length;
        return room.put(tag).putInt(sheet).putInt(length);
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Grid open(Sheet sheet) {
        Extent extent = extents.get(sheet.position());
        return new StoredGrid(file, sheet, entries.slice(extent.start, extent.end - extent.start));
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
