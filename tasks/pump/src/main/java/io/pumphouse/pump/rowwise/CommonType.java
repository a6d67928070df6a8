package io.pumphouse.pump.rowwise;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one type that several columns become when their values are put in one column. */
final class CommonType {
    private CommonType() {}

    /** {@code what} names the columns in the error. */
    static DataType of(List<DataType> types, String what) {
        DataType common = types.get(0);
        for (DataType type : types) {
            DataType wider = wider(common, type);
            wider = wider == null ? wider(type, common) : wider;
            if (wider == null) {
                throw new PumphouseException(
                        ErrorCode.TYPE_MISMATCH,
                        null,
                        what + " would hold both " + common + " and " + type
                                + " values; give them one type with 'convert' first");
            }
            common = wider;
        }
        return common;
    }

    /** Null if {@code narrow} does not fit the kind of {@code wide}. A file's cell fits any kind. */
    private static @Nullable DataType wider(DataType narrow, DataType wide) {
        if (narrow.equals(wide)) {
            return wide;
        }
        boolean fits = narrow.kind() == wide.kind()
                || switch (narrow.kind()) {
                    case CELL -> true;
                    case INT -> wide.kind().isNumber();
                    case LONG -> wide.kind() == DataType.Kind.DECIMAL;
                    case DATE -> wide.kind() == DataType.Kind.TIMESTAMP;
                    default -> false;
                };
        return fits ? DataType.of(wide.kind()) : null;
    }
}
