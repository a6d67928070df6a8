package io.pumphouse.files.xls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.CellFormats;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.SharedStrings;
import io.pumphouse.files.sheet.SpillBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.util.CodePageUtil;
import org.jspecify.annotations.Nullable;

/** An open xls workbook: its sheets, and the texts and styles that they share. */
final class XlsBook implements Book {
    private static final int DATE_SYSTEM = 0x0022;
    private static final int CODE_PAGE = 0x0042;
    private static final int SHARED_TEXTS = 0x00FC;
    private static final int NUMBER_FORMAT_2 = 0x001E;
    private static final int NUMBER_FORMAT = 0x041E;
    private static final int CELL_FORMAT_2 = 0x0043;
    private static final int CELL_FORMAT_3 = 0x0243;
    private static final int CELL_FORMAT_4 = 0x0443;
    private static final int CELL_FORMAT = 0x00E0;
    private static final int WORKBOOK = 0x0005;
    private static final int WORKBOOK_4 = 0x0100;
    private static final int MACRO_MODULE = 6;
    private static final int UNICODE_VERSION = 8;

    private final LocalFile file;
    private final SpillBuffer store;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<Integer> offsets = new ArrayList<>();
    private final SharedStrings strings = new SharedStrings();
    private final CellFormats formats = new CellFormats();
    private ByteBuffer stream = ByteBuffer.allocate(0);
    private @Nullable Charset encoding;
    private int version;
    private int numberFormats;
    private boolean countsFrom1904;

    private XlsBook(LocalFile file, SpillBuffer store, @Nullable Charset encoding) {
        this.file = file;
        this.store = store;
        this.encoding = encoding;
    }

    /** {@code encoding} outranks the code page of a workbook from before Excel 97. */
    static Book open(LocalFile file, SpillBuffer store, @Nullable Charset encoding) throws IOException {
        XlsBook book = new XlsBook(file, store, encoding);
        try {
            book.load();
            return book;
        } catch (IndexOutOfBoundsException e) {
            book.close();
            throw Book.damaged(file, "a record is cut short");
        } catch (IOException | RuntimeException e) {
            book.close();
            throw e;
        }
    }

    private void load() throws IOException {
        stream = store.finish();
        Records records = records(0);
        if (!records.next() || !records.isStart()) {
            throw Book.damaged(file, "it does not start as a workbook does");
        }
        version = versionOf(records);
        int content = records.shortAt(2);
        if (content == WORKBOOK_4) {
            throw InputFiles.unsupported(file, "a workspace or an Excel 4 bundle of sheets (.xlw)");
        }
        if (content != WORKBOOK) {
            sheets.add(new Sheet(0, "Sheet1", true));
            offsets.add(0);
        }
        do {
            if (!records.next()) {
                throw Book.damaged(file, "it is cut short");
            }
            read(records);
        } while (records.type() != Records.END && !records.isStart());
        strings.finish();
    }

    private static int versionOf(Records start) {
        int byType = start.type() >> 9;
        if (byType < 3) {
            return byType + 2;
        }
        int stated = start.shortAt(0) >> Byte.SIZE;
        return stated >= 6 ? UNICODE_VERSION : Math.max(2, stated);
    }

    private void read(Records record) throws IOException {
        switch (record.type()) {
            case DATE_SYSTEM -> countsFrom1904 = record.shortAt(0) == 1;
            case CODE_PAGE -> encoding = encoding != null || isUnicode() ? encoding : charset(record.shortAt(0));
            case NUMBER_FORMAT_2 -> formats.defineNumberFormat(numberFormats++, label(record, 0, 1));
            case NUMBER_FORMAT ->
                formats.defineNumberFormat(
                        version < 5 ? numberFormats++ : record.shortAt(0), label(record, 2, isUnicode() ? 2 : 1));
            case CELL_FORMAT_2 -> formats.addCellFormat(record.byteAt(2) & 0x3F);
            case CELL_FORMAT_3, CELL_FORMAT_4 -> formats.addCellFormat(record.byteAt(1));
            case CELL_FORMAT -> formats.addCellFormat(record.shortAt(2));
            case Records.SHEET -> addSheet(record);
            case SHARED_TEXTS -> readStrings(record);
            default -> {}
        }
    }

    private void addSheet(Records record) {
        if (record.byteAt(5) != MACRO_MODULE) {
            offsets.add(record.intAt(0));
            boolean visible = (record.byteAt(4) & 3) == 0;
            sheets.add(new Sheet(sheets.size(), label(record, 6, 1), visible));
        }
    }

    /** Null if Java does not know it. */
    private static @Nullable Charset charset(int codePage) {
        try {
            return Charset.forName(
                    switch (codePage) {
                        case 0x8000 -> "x-MacRoman";
                        case 0x8001, 367, 1200 -> "windows-1252";
                        case 932 -> "windows-31j";
                        default -> CodePageUtil.codepageToEncoding(codePage);
                    });
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    /** The count of texts is not consulted, since writers get it wrong. A cell that needs a missing text says so. */
    private void readStrings(Records record) throws IOException {
        CellText text = new CellText();
        record.seek(2 * Integer.BYTES);
        while (record.hasMore()) {
            text.clear();
            try {
                record.takeUnicode(record.take(2), text);
            } catch (IndexOutOfBoundsException e) {
                return;
            }
            strings.add(text);
        }
    }

    /** A name or a number format, in which a doubtful letter does no harm. */
    private String label(Records record, int offset, int lengthBytes) {
        record.seek(offset);
        int length = record.take(lengthBytes);
        if (!isUnicode()) {
            return new String(record.takeBytes(length), requireNonNullElse(encoding, ISO_8859_1));
        }
        CellText text = new CellText();
        record.takeUnicode(length, text);
        return text.toString();
    }

    Records records(int offset) {
        return new Records(stream, offset);
    }

    int version() {
        return version;
    }

    boolean isUnicode() {
        return version == UNICODE_VERSION;
    }

    Charset encoding() {
        return requireNonNullElse(encoding, UTF_8);
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }

    SharedStrings strings() {
        return strings;
    }

    CellFormats formats() {
        return formats;
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Grid open(Sheet sheet) {
        try {
            return new XlsSheet(file, sheet.name(), this, new CellRecords(this, offsets.get(sheet.position())));
        } catch (IndexOutOfBoundsException e) {
            throw Book.damaged(file, "sheet '" + sheet.name() + "' is missing or cut short");
        }
    }

    @Override
    public void close() throws IOException {
        try (store) {
            strings.close();
        }
    }
}
