package io.pumphouse.files.xls;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Range;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.SheetGrid;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A sheet of an xls workbook. A cell that is stored twice has the later value, as in Excel. */
final class XlsSheet extends SheetGrid {
    private static final int FORMULA_TEXT_2 = 0x0007;
    private static final int FORMULA_TEXT = 0x0207;
    private static final int NOT_A_NUMBER = 0xFFFF;
    private static final int PACKED_BYTES = 6;

    private final XlsBook book;
    private final CellRecords records;
    private final IntFunction<NumberStyle> styles;
    private @Nullable Records record;

    XlsSheet(LocalFile file, String name, XlsBook book, CellRecords records) {
        super(file, name, book.countsFrom1904());
        this.book = book;
        this.records = records;
        styles = book.formats().styles();
        record = records.next();
    }

    @Override
    protected boolean readRow(Cells cells) {
        if (record == null) {
            return false;
        }
        row = record.shortAt(0) + 1L;
        for (; record != null && record.shortAt(0) + 1 == row; record = records.next()) {
            int column = record.shortAt(2);
            if (record.type() != CellRecords.PACKED_NUMBERS) {
                put(cells, column, readValue(record));
                continue;
            }
            for (int at = 4; at + PACKED_BYTES <= record.length(); at += PACKED_BYTES) {
                put(cells, column++, writer.writePacked(record.intAt(at + 2), styles.apply(record.shortAt(at))));
            }
        }
        return true;
    }

    private @Nullable CellKind readValue(Records cell) {
        // Excel 2 gives three bytes of formatting where later versions give the index of a cell format.
        boolean isOldest =
                cell.type() < CellRecords.FORMULA || (cell.type() == CellRecords.FORMULA && book.version() == 2);
        int at = isOldest ? 7 : 6;
        NumberStyle style =
                isOldest ? book.formats().ofNumberFormat(cell.byteAt(5) & 0x3F) : styles.apply(cell.shortAt(4));
        return switch (cell.type()) {
            case CellRecords.INTEGER_2 -> writer.writeNumber(cell.shortAt(at), style);
            case CellRecords.NUMBER, CellRecords.NUMBER_2 -> writer.writeNumber(cell.doubleAt(at), style);
            case CellRecords.PACKED_NUMBER -> writer.writePacked(cell.intAt(at), style);
            case CellRecords.SHARED_TEXT -> writer.writeShared(book.strings(), cell.intAt(at));
            case CellRecords.TEXT, CellRecords.TEXT_2, CellRecords.RICH_TEXT -> readText(cell, at, isOldest);
            case CellRecords.BOOLEAN_OR_ERROR, CellRecords.BOOLEAN_OR_ERROR_2 ->
                cell.byteAt(at + 1) == 0
                        ? writer.writeBoolean(cell.byteAt(at) != 0)
                        : writer.writeError(cell.byteAt(at));
            default ->
                cell.shortAt(at + 6) == NOT_A_NUMBER
                        ? readResult(cell, at)
                        : writer.writeNumber(cell.doubleAt(at), style);
        };
    }

    /** A formula's result that is not a number. */
    private CellKind readResult(Records formula, int at) {
        return switch (formula.byteAt(at)) {
            case 0 -> readTextAfter(formula);
            case 1 -> writer.writeBoolean(formula.byteAt(at + 2) != 0);
            case 2 -> writer.writeError(formula.byteAt(at + 2));
            case 3 -> CellKind.TEXT;
            default -> writer.writeNoResult();
        };
    }

    private CellKind readTextAfter(Records formula) {
        Records later = book.records(formula.end());
        while (later.next() && later.type() != Records.END && !CellRecords.isValue(later.type())) {
            if (later.type() == FORMULA_TEXT || later.type() == FORMULA_TEXT_2) {
                return readText(later, 0, later.type() == FORMULA_TEXT_2);
            }
        }
        return writer.writeNoResult();
    }

    private CellKind readText(Records from, int at, boolean isOldest) {
        from.seek(at);
        int length = from.take(isOldest ? 1 : 2);
        text.clear();
        if (book.isUnicode() && !isOldest) {
            from.takeUnicode(length, text);
        } else {
            text.append(decode(from.takeBytes(length)));
        }
        return writer.write(Stored.TEXT, NumberStyle.PLAIN);
    }

    private String decode(byte[] bytes) {
        try {
            return book.encoding().newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_ENCODING,
                    null,
                    "a cell of this old workbook is not " + book.encoding()
                            + " text; set 'encoding', such as windows-1252");
        }
    }

    @Override
    public List<Range> merged() {
        return records.merged();
    }

    @Override
    public double progress() {
        return records.progress();
    }
}
