package io.pumphouse.files.xlsx;

import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Range;
import io.pumphouse.files.parts.Archive;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.SharedStrings;
import io.pumphouse.files.sheet.SheetGrid;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A sheet of an xlsb workbook. */
final class BinarySheet extends SheetGrid {
    private static final int ROW = 0;
    private static final int BLANK = 1;
    private static final int PACKED_NUMBER = 2;
    private static final int ERROR = 3;
    private static final int BOOLEAN = 4;
    private static final int NUMBER = 5;
    private static final int TEXT = 6;
    private static final int SHARED_TEXT = 7;
    private static final int FORMULA_TEXT = 8;
    private static final int FORMULA_NUMBER = 9;
    private static final int FORMULA_BOOLEAN = 10;
    private static final int FORMULA_ERROR = 11;
    // The first seven kinds of cell again, each in the column after the last, with no column of its own.
    private static final int FIRST_SHORT = 12;
    private static final int LAST_SHORT = 18;
    private static final int RICH_TEXT = 62;
    private static final int CELLS_START = 145;
    private static final int CELLS_END = 146;
    private static final int MERGE = 176;
    private static final int STYLE_BITS = 0xFFFFFF;

    private final Archive archive;
    private final String part;
    private final BinaryPart records;
    private final SharedStrings strings;
    private final IntFunction<NumberStyle> styles;
    private boolean inCells;
    private long nextRow;

    BinarySheet(Archive archive, String part, String name, Workbook workbook) {
        super(archive.file(), name, workbook.countsFrom1904());
        this.archive = archive;
        this.part = part;
        records = new BinaryPart(archive.stream(part));
        strings = workbook.strings();
        styles = workbook.styles();
    }

    @Override
    protected boolean readRow(Cells cells) {
        row = nextRow;
        int column = -1;
        for (int type = records.next(); type != BinaryPart.END; type = records.next()) {
            if (type == CELLS_START || type == CELLS_END) {
                inCells = type == CELLS_START;
            } else if (inCells && type == ROW) {
                nextRow = Integer.toUnsignedLong(records.content().getInt()) + 1;
                return true;
            } else if (inCells && (type <= LAST_SHORT || type == RICH_TEXT)) {
                boolean isShort = type >= FIRST_SHORT && type <= LAST_SHORT;
                column = isShort ? column + 1 : records.content().getInt();
                int kind = isShort ? type - FIRST_SHORT + BLANK : type;
                if (kind != BLANK && !put(cells, column, readValue(kind))) {
                    throw damaged(column, "is stored twice");
                }
            }
        }
        if (inCells) {
            throw records.malformed();
        }
        return false;
    }

    private @Nullable CellKind readValue(int type) {
        ByteBuffer content = records.content();
        NumberStyle style = styles.apply(content.getInt() & STYLE_BITS);
        return switch (type) {
            case PACKED_NUMBER -> writer.writePacked(content.getInt(), style);
            case NUMBER, FORMULA_NUMBER -> writer.writeNumber(content.getDouble(), style);
            case ERROR, FORMULA_ERROR -> writer.writeError(content.get());
            case BOOLEAN, FORMULA_BOOLEAN -> writer.writeBoolean(content.get() != 0);
            case SHARED_TEXT -> writer.writeShared(strings, content.getInt());
            case TEXT, FORMULA_TEXT -> readText();
            default -> {
                content.get();
                yield readText();
            }
        };
    }

    private CellKind readText() {
        records.readText(text);
        return writer.write(Stored.TEXT, NumberStyle.PLAIN);
    }

    @Override
    public List<Range> merged() {
        List<Range> ranges = new ArrayList<>();
        BinaryPart again = new BinaryPart(archive.stream(part));
        for (int type = again.next(); type != BinaryPart.END; type = again.next()) {
            ByteBuffer range = again.content();
            if (type == MERGE && range.remaining() >= 4 * Integer.BYTES) {
                ranges.add(new Range(range.getInt() + 1L, range.getInt() + 1L, range.getInt(), range.getInt() + 1));
            }
        }
        return ranges;
    }

    @Override
    public double progress() {
        return records.progress();
    }
}
