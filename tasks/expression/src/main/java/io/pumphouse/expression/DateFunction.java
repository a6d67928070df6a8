package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Dates;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;

/** Functions of dates. A timestamp with a zone is taken in UTC. */
enum DateFunction implements Builtin {
    DATEADD("part, count, date"),
    DATEDIFF("part, from, to"),
    DATEPART("part, date"),
    YEAR("date"),
    MONTH("date"),
    DAY("date"),
    GETDATE(""),
    GETUTCDATE("");

    private final String parameters;

    DateFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    boolean takesPart() {
        return parameters.startsWith("part");
    }

    @Override
    public Operand bind(Call call) {
        return switch (this) {
            case DATEADD -> add(DatePart.of(call), call.integer(1), call.timestamp(2));
            case DATEDIFF -> difference(DatePart.of(call), call.timestamp(1), call.timestamp(2));
            case DATEPART -> part(DatePart.of(call), call.timestamp(1));
            case YEAR -> part(DatePart.YEAR, call.timestamp(0));
            case MONTH -> part(DatePart.MONTH, call.timestamp(0));
            case DAY -> part(DatePart.DAY, call.timestamp(0));
            case GETDATE -> now(ZoneId.systemDefault());
            case GETUTCDATE -> now(ZoneOffset.UTC);
        };
    }

    /** The time, or a rejection of the row if it lies outside the years that databases hold. */
    static LocalDateTime inRange(Supplier<LocalDateTime> computation) {
        try {
            LocalDateTime time = computation.get();
            if (Dates.isInRange(time.toLocalDate().toEpochDay())) {
                return time;
            }
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw outOfRange();
        }
        throw outOfRange();
    }

    private static PumphouseException outOfRange() {
        return Row.reject(
                ErrorCode.OUT_OF_RANGE, "the resulting date is outside the years 1 to 9999; check the values");
    }

    private static Operand now(ZoneId zone) {
        return Operand.boxed(Type.TIMESTAMP, row -> LocalDateTime.now(zone).truncatedTo(ChronoUnit.MILLIS));
    }

    private static Operand part(DatePart part, Operand date) {
        return Operand.boxed(Type.INT, row -> part.in(time(row, 0)), date);
    }

    private static Operand add(DatePart part, Operand count, Operand date) {
        boolean zoned = date.type().kind() == DataType.Kind.TIMESTAMPTZ;
        Operand.RowFunction function = row -> {
            LocalDateTime sum = inRange(() -> time(row, 1).plus(row.integer(0), part.unit()));
            return zoned ? sum.atOffset(ZoneOffset.UTC) : sum;
        };
        return Operand.boxed(date.type(), function, count, date);
    }

    private static Operand difference(DatePart part, Operand from, Operand to) {
        Operand.RowFunction function = row -> {
            long count = part.boundaries(time(row, 0), time(row, 1));
            if (!SsisType.DT_I4.holds(count)) {
                throw Row.reject(
                        ErrorCode.OUT_OF_RANGE,
                        "DATEDIFF gives " + count + ", which does not fit int; use a larger date part");
            }
            return count;
        };
        return Operand.boxed(Type.INT, function, from, to);
    }

    private static LocalDateTime time(Row row, int index) {
        return LongVector.toDateTime(row.integer(index));
    }
}
