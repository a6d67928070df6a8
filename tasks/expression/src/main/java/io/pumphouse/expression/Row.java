package io.pumphouse.expression;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;

/** The arguments of a function in one row. None is null. */
final class Row {
    private final Vector[] arguments;
    private final int row;

    Row(Vector[] arguments, int row) {
        this.arguments = arguments;
        this.row = row;
    }

    /** What a function throws to reject the row. */
    static PumphouseException reject(ErrorCode code, String problem) {
        return new PumphouseException(code, null, problem);
    }

    static String tooSmall(String what, long value, long least) {
        return what + " is " + value + "; it must be " + least + " or more";
    }

    String string(int index) {
        return ((BytesVector) arguments[index]).string(row);
    }

    /** An integer, or any other value as a {@link LongVector} holds it. */
    long integer(int index) {
        return ((LongVector) arguments[index]).get(row);
    }

    long atLeast(long least, int index, String what) {
        if (integer(index) < least) {
            throw reject(ErrorCode.OUT_OF_RANGE, tooSmall(what, integer(index), least));
        }
        return integer(index);
    }

    double real(int index) {
        return ((DoubleVector) arguments[index]).get(row);
    }

    BigDecimal decimal(int index) {
        return ((DecimalVector) arguments[index]).get(row);
    }

    Object boxed(int index) {
        return requireNonNull(arguments[index].boxed(row));
    }

    /** Any value in its standard spelling. */
    String text(int index) {
        return requireNonNull(arguments[index].text(row));
    }
}
