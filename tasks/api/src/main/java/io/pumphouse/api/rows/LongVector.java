package io.pumphouse.api.rows;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/**
 * Values that fit a long: a boolean as 0 or 1, an int, a long, a date as days since 1970, a time as microseconds since
 * midnight, and a timestamp as microseconds since 1970 (in UTC if it has a zone).
 */
public final class LongVector extends Vector {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int NANOS_PER_MICRO = 1_000;

    private final long[] values;

    public LongVector(DataType type, int size) {
        super(type, size);
        values = new long[size];
    }

    public long get(int row) {
        return values[row];
    }

    public void set(int row, long value) {
        values[row] = value;
    }

    public static LocalDateTime toDateTime(long micros) {
        int nanos = (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
        return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
    }

    public static long toMicros(LocalDateTime time) {
        return Math.multiplyExact(time.toEpochSecond(ZoneOffset.UTC), MICROS_PER_SECOND)
                + time.get(ChronoField.MICRO_OF_SECOND);
    }

    @Override
    Vector takeValues(int[] rows) {
        LongVector taken = new LongVector(type(), rows.length);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0) {
                taken.values[i] = values[rows[i]];
            }
        }
        return taken;
    }

    @Override
    void copyValue(int row, Vector from, int fromRow) {
        values[row] = ((LongVector) from).values[fromRow];
    }

    @Override
    Object box(int row) {
        long value = values[row];
        return switch (type().kind()) {
            case BOOLEAN -> value != 0;
            case INT -> (int) value;
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> LocalTime.ofNanoOfDay(value * NANOS_PER_MICRO);
            case TIMESTAMP -> toDateTime(value);
            case TIMESTAMPTZ -> toDateTime(value).atOffset(ZoneOffset.UTC);
            default -> value;
        };
    }

    @Override
    void unbox(int row, Object value) {
        values[row] = switch (type().kind()) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case DATE -> ((LocalDate) value).toEpochDay();
            case TIME -> ((LocalTime) value).toNanoOfDay() / NANOS_PER_MICRO;
            case TIMESTAMP -> toMicros((LocalDateTime) value);
            case TIMESTAMPTZ ->
                toMicros(((OffsetDateTime) value)
                        .withOffsetSameInstant(ZoneOffset.UTC)
                        .toLocalDateTime());
            default -> ((Number) value).longValue();
        };
    }
}
