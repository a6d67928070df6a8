package io.pumphouse.api.rows;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One value with its type, such as a variable. {@code boxed} is a String, Boolean, Integer, Long, Double, BigDecimal,
 * LocalDate, LocalTime, LocalDateTime, OffsetDateTime, UUID or byte[], to suit the type.
 */
public record Value(DataType type, @Nullable Object boxed) {
    public static Value of(@Nullable String text) {
        return new Value(DataType.STRING, text);
    }

    public static Value of(long number) {
        return new Value(DataType.LONG, number);
    }

    /** The standard spelling: ISO dates and times, plain decimals, {@code true} or {@code false}, hex for binary. */
    public @Nullable String text() {
        if (boxed == null) {
            return null;
        }
        return switch (type.kind()) {
            case DECIMAL -> ((BigDecimal) boxed).toPlainString();
            case DOUBLE -> plain((Double) boxed);
            case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) boxed);
            case TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) boxed);
            case TIMESTAMPTZ -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format((OffsetDateTime) boxed);
            case BINARY -> HexFormat.of().formatHex((byte[]) boxed);
            case STRING, CELL, BOOLEAN, INT, LONG, DATE, UUID -> boxed.toString();
        };
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }

    /** A vector that holds this value in every row. */
    public Vector repeat(int rows) {
        Vector one = Vector.allocate(type, 1);
        one.setBoxed(0, boxed);
        return one.take(new int[rows]);
    }
}
