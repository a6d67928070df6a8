package io.pumphouse.files.xlsx;

import io.pumphouse.api.rows.CellVector.CellKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Puts values in a sheet's cells. One that Excel's numbers would change is put as text. */
public final class SheetCells {
    /** The most that Excel takes in a cell. */
    public static final int MOST_CHARACTERS = 32_767;

    private static final Pattern LIKE_AN_ESCAPE = Pattern.compile("_x\\p{XDigit}{4}");
    private static final int MOST_SHARED_BYTES = 8 << 20;
    private static final int BYTES_PER_SHARED_TEXT = 100;
    private static final int EXACT_DIGITS = 15;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final double NANOS_PER_DAY = 86_400e9;
    private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
    // Spreadsheets disagree about the days before this one.
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private final Worksheet sheet;
    private long sharedBytes;

    // A format is dear to set, so it is set for a run of cells down a column.
    private @Nullable String format;
    private int formatColumn;
    private int firstRow;
    private int lastRow;

    public SheetCells(Worksheet sheet) {
        this.sheet = sheet;
    }

    /** Never a formula. */
    public void text(int row, int column, String text) {
        // Excel trims a cell's own text, but not a shared one. Those stay in memory, so past a budget it is escaped.
        boolean isPadded = !text.isEmpty() && (text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ');
        if (isPadded && sharedBytes < MOST_SHARED_BYTES) {
            sharedBytes += 2L * text.length() + BYTES_PER_SHARED_TEXT;
            sheet.value(row, column, escape(text, false));
        } else {
            sheet.inlineString(row, column, escape(text, isPadded));
        }
    }

    /** Spells the characters that XML would lose as Excel does: {@code _x001B_}. */
    private static String escape(String text, boolean atEdges) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            boolean isLost = character > ' '
                    ? character >= '\uFFFE'
                            || (character == '_'
                                    && LIKE_AN_ESCAPE
                                            .matcher(text)
                                            .region(at, text.length())
                                            .lookingAt())
                    : " \t\r\n".indexOf(character) < 0 || (atEdges && (at == 0 || at == text.length() - 1));
            if (isLost) {
                escaped.append("_x")
                        .append(HexFormat.of().withUpperCase().toHexDigits(character))
                        .append('_');
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }

    /** {@code spelt} is in the standard spelling of its kind. */
    public void value(int row, int column, String spelt, CellKind kind) {
        if (kind == CellKind.BOOLEAN) {
            sheet.value(row, column, Boolean.valueOf(spelt));
            return;
        }
        boolean isPut = kind == CellKind.NUMBER
                ? number(row, column, new BigDecimal(spelt))
                : kind == CellKind.TEMPORAL && moment(row, column, spelt);
        if (!isPut) {
            text(row, column, spelt);
        }
    }

    private boolean number(int row, int column, BigDecimal number) {
        if (number.stripTrailingZeros().precision() > EXACT_DIGITS) {
            return false;
        }
        sheet.value(row, column, number);
        return true;
    }

    private boolean moment(int row, int column, String spelt) {
        int split = spelt.indexOf('T');
        boolean hasTime = spelt.indexOf(':') >= 0;
        LocalDate date = hasTime && split < 0 ? null : LocalDate.parse(hasTime ? spelt.substring(0, split) : spelt);
        long nanos = hasTime ? LocalTime.parse(spelt.substring(split + 1)).toNanoOfDay() : 0;
        if (nanos % NANOS_PER_MILLI != 0 || (date != null && date.isBefore(FIRST_DAY))) {
            return false;
        }
        sheet.value(row, column, (date == null ? 0 : date.toEpochDay() - DAY_ZERO) + nanos / NANOS_PER_DAY);
        String time = spelt.indexOf('.') < 0 ? "hh:mm:ss" : "hh:mm:ss.000";
        format(row, column, date == null ? time : hasTime ? "yyyy-mm-dd " + time : "yyyy-mm-dd");
        return true;
    }

    private void format(int row, int column, String code) {
        if (!code.equals(format) || column != formatColumn || row != lastRow + 1) {
            applyFormat();
            format = code;
            formatColumn = column;
            firstRow = row;
        }
        lastRow = row;
    }

    /** Call it before the sheet is flushed. */
    public void applyFormat() {
        if (format != null) {
            sheet.range(firstRow, formatColumn, lastRow, formatColumn)
                    .style()
                    .format(format)
                    .set();
            format = null;
        }
    }
}
