package io.pumphouse.api.convert;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.Vector;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Sees every cell of one column, and finds the type that holds them all with their meaning kept. */
public final class TypeFinder {
    private static final int UUID_LENGTH = 36;

    private final Text text = new Text();
    private final NumberParser numbers = new NumberParser(false);
    private final DateParser dates = new DateParser(new MonthNames(null));
    private final NumberTarget decimals = new NumberTarget(DataType.DECIMAL, false);
    private final NumberTarget longs = new NumberTarget(DataType.LONG, false);
    private final Vector spareDecimal = Vector.allocate(DataType.DECIMAL, 1);
    private final Vector spareLong = Vector.allocate(DataType.LONG, 1);
    private @Nullable Kind found;
    private @Nullable Reading proved;
    private int currency = NumberParser.NONE;
    private boolean openPoint;
    private boolean openComma;
    private boolean codeUnlessDecimal;

    /** Whether the column is a string whatever else it holds. */
    boolean isDone() {
        return found == Kind.STRING;
    }

    public void add(CellVector cells) {
        for (int row = 0; row < cells.size() && !isDone(); row++) {
            // An error cell is refused by every type, so it has no say.
            if (!cells.isNull(row) && cells.kind(row) != CellKind.ERROR) {
                text.point(cells, row);
                if (!text.atEnd()) {
                    found = widen(kindOf(cells.kind(row)));
                }
            }
        }
    }

    public DataType type() {
        if (found != Kind.LONG) {
            return DataType.of(requireNonNullElse(found, Kind.STRING));
        }
        // An unsettled column is given a decimal, so that loading it fails and names the setting to declare.
        if ((openPoint && proved != Reading.COMMA) || (openComma && proved != Reading.POINT)) {
            return DataType.DECIMAL;
        }
        return codeUnlessDecimal ? DataType.STRING : DataType.LONG;
    }

    private Kind widen(Kind next) {
        if (found == null || found == next) {
            return next;
        }
        if (found.isNumber() && next.isNumber()) {
            return Kind.DECIMAL;
        }
        boolean dateAndTimestamp =
                (found == Kind.DATE && next == Kind.TIMESTAMP) || (found == Kind.TIMESTAMP && next == Kind.DATE);
        return dateAndTimestamp ? Kind.TIMESTAMP : Kind.STRING;
    }

    private Kind kindOf(CellKind cell) {
        if (text.takeLast("true") || text.takeLast("false")) {
            return Kind.BOOLEAN;
        }
        if (numbers.read(text)) {
            return cell == CellKind.TEXT ? typedNumber() : storedNumber();
        }
        text.rewind();
        if (dates.read(text)) {
            return dates.mayBeCode() || !agrees(dates.proves()) ? Kind.STRING : temporal(dates.moment);
        }
        return isUuid() ? Kind.UUID : Kind.STRING;
    }

    private Kind storedNumber() {
        if (numbers.putInto(decimals, spareDecimal, 0) != null) {
            return Kind.STRING;
        }
        return numbers.decimalMark() == NumberParser.NONE && fitsLong() ? Kind.LONG : Kind.DECIMAL;
    }

    private Kind typedNumber() {
        currency = currency == NumberParser.NONE ? numbers.currency() : currency;
        boolean otherCurrency = numbers.currency() != NumberParser.NONE && numbers.currency() != currency;
        if (otherCurrency
                || numbers.mayBeCode()
                || !agrees(numbers.proves())
                || numbers.putInto(decimals, spareDecimal, 0) != null) {
            return Kind.STRING;
        }
        if (numbers.isMeasure() || (numbers.decimalMark() != NumberParser.NONE && !numbers.isOpen())) {
            return Kind.DECIMAL;
        }
        if (numbers.isOpen()) {
            openPoint |= numbers.decimalMark() == '.';
            openComma |= numbers.decimalMark() == ',';
        } else {
            // Such as a telephone number, a network address or a long identifier.
            codeUnlessDecimal |= numbers.groupMark() == ' ' || numbers.groupMark() == '.' || !fitsLong();
        }
        return Kind.LONG;
    }

    private boolean fitsLong() {
        return numbers.putInto(longs, spareLong, 0) == null;
    }

    private boolean agrees(@Nullable Reading reading) {
        proved = proved == null ? reading : proved;
        return reading == null || reading == proved;
    }

    private static Kind temporal(Moment moment) {
        if (!moment.hasTime()) {
            return Kind.DATE;
        }
        if (moment.nanoOfDay % Moment.NANOS_PER_MICRO != 0) {
            return Kind.STRING;
        }
        if (moment.hasOffset()) {
            return moment.hasDate() ? Kind.TIMESTAMPTZ : Kind.STRING;
        }
        return moment.hasDate() ? Kind.TIMESTAMP : Kind.TIME;
    }

    private boolean isUuid() {
        boolean matches = text.end - text.start == UUID_LENGTH;
        for (int i = 0; matches && i < UUID_LENGTH; i++) {
            int character = text.data[text.start + i];
            matches = (i == 8 || i == 13 || i == 18 || i == 23) ? character == '-' : HexFormat.isHexDigit(character);
        }
        return matches;
    }
}
