package io.pumphouse.engine;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Values as a spreadsheet shows them: a binary fraction without its noise, and milliseconds in three digits. */
final class ShownValues {
    private static final MathContext DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
    private static final Pattern SHORT_FRACTION = Pattern.compile("\\.\\d{1,2}(?!\\d)");

    private ShownValues() {}

    static Vector of(Vector values) {
        boolean mayHoldTimes = values instanceof CellVector cells
                ? !cells.isAllText()
                : values.type().kind().hasTimeOfDay();
        if (!mayHoldTimes && !(values instanceof DoubleVector)) {
            return values;
        }
        BytesVector shown = new BytesVector(DataType.STRING, values.size());
        for (int row = 0; row < values.size(); row++) {
            String text = values.text(row);
            shown.setBoxed(row, text == null ? null : of(values, row, text));
        }
        return shown;
    }

    private static String of(Vector values, int row, String text) {
        if (values instanceof DoubleVector doubles) {
            return Double.isFinite(doubles.get(row))
                    ? new BigDecimal(doubles.get(row))
                            .round(DIGITS)
                            .stripTrailingZeros()
                            .toPlainString()
                    : text;
        }
        if (values instanceof CellVector cells && cells.kind(row) != CellVector.CellKind.TEMPORAL) {
            return text;
        }
        return SHORT_FRACTION.matcher(text).replaceFirst(found -> (found.group() + "00").substring(0, ".000".length()));
    }
}
