package io.pumphouse.pump.keys;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import org.jspecify.annotations.Nullable;

/** Two columns that must be equal, with the conversions that bring them to one type. Serves one run. */
public record KeyPair(int leftIndex, DataType type, Conversion left, Conversion right) {
    public static KeyPair of(Schema leftSchema, Name leftName, Column right) {
        int index = leftSchema.indexOf(leftName);
        Column left = leftSchema.column(index);
        DataType.Kind common = commonKind(left.type().kind(), right.type().kind());
        if (common == null) {
            throw new PumphouseException(
                    ErrorCode.TYPE_MISMATCH,
                    leftName.location(),
                    "'" + leftName + "' is " + left.type() + ", which cannot be compared with '" + right.name()
                            + "', which is " + right.type() + "; declare or derive one as the other's type");
        }
        DataType type = DataType.of(
                isWhole(common) && left.type().kind() != right.type().kind() ? DataType.Kind.LONG : common);
        return new KeyPair(index, type, conversion(left, common), conversion(right, common));
    }

    private static Conversion conversion(Column column, DataType.Kind common) {
        DataType.Kind own = column.type().kind();
        boolean heldAlike = own == common || (isWhole(own) && isWhole(common));
        return Conversions.between(column.type(), heldAlike ? column.type() : DataType.of(common), column.name());
    }

    private static DataType.@Nullable Kind commonKind(DataType.Kind a, DataType.Kind b) {
        if (isText(a)) {
            // As a decimal, 1.5 is a number that matches no whole one, and not a bad value.
            return isText(b) ? DataType.Kind.STRING : isWhole(b) ? DataType.Kind.DECIMAL : b;
        }
        if (isText(b)) {
            return commonKind(b, a);
        }
        if (a == b || (isWhole(a) && isWhole(b))) {
            return a;
        }
        if (a.isNumber() && b.isNumber()) {
            return DataType.Kind.DECIMAL;
        }
        return isLocalDay(a) && isLocalDay(b) ? DataType.Kind.TIMESTAMP : null;
    }

    private static boolean isText(DataType.Kind kind) {
        return kind == DataType.Kind.CELL || kind == DataType.Kind.STRING;
    }

    private static boolean isWhole(DataType.Kind kind) {
        return kind == DataType.Kind.INT || kind == DataType.Kind.LONG;
    }

    private static boolean isLocalDay(DataType.Kind kind) {
        return kind == DataType.Kind.DATE || kind == DataType.Kind.TIMESTAMP;
    }
}
