package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.LongVector.MICROS_PER_DAY;
import static io.pumphouse.api.rows.LongVector.MICROS_PER_SECOND;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts moments into a vector of dates, times or timestamps, or says why they do not fit. */
final class TemporalTarget {
    static final String DECLARE_ZONE = "declare the column's 'zone', such as UTC or Europe/Berlin";

    private static final Refusal NO_OFFSET = new Refusal(
            ErrorCode.AMBIGUOUS_VALUE,
            "has no offset, which timestamptz needs; add one such as Z or +02:00, or " + DECLARE_ZONE);

    private final DataType type;
    private final boolean round;
    private final @Nullable ZoneId zone;
    private final long nanosPerTick;

    TemporalTarget(DataType type, ColumnDeclaration declared) {
        this.type = type;
        round = declared.round();
        zone = declared.zone() == null ? null : zone(declared.zone());
        nanosPerTick = Moment.NANOS_PER_SECOND / DecimalVector.powerOfTen(type.scale());
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    RowErrors.quote(name) + " is not a zone; write one such as UTC, Europe/Berlin or +02:00",
                    e);
        }
    }

    String noun() {
        return switch (type.kind()) {
            case DATE -> "a date";
            case TIME -> "a time of day";
            default -> "a date and time";
        };
    }

    @Nullable
    Refusal put(Moment moment, LongVector output, int row) {
        boolean timeOnly = type.kind() == Kind.TIME;
        if (moment.hasDate() == timeOnly || (timeOnly && (moment.hasOffset() || moment.zone != null))) {
            return Refusal.isNot(noun());
        }
        long nanos = moment.hasTime() ? moment.nanoOfDay : 0;
        if (nanos % nanosPerTick != 0) {
            if (type.kind() == Kind.DATE) {
                return losesTimeOfDay();
            }
            if (!round) {
                return new Refusal(
                        ErrorCode.PRECISION_LOSS,
                        "has more places of a second than " + type
                                + " keeps; mend the value, or declare 'round: true'");
            }
            nanos = (nanos + nanosPerTick / 2) / nanosPerTick * nanosPerTick;
        }
        long micros = nanos / Moment.NANOS_PER_MICRO + (timeOnly ? 0 : moment.epochDay * MICROS_PER_DAY);
        if (moment.hasOffset()) {
            return putInstant(micros - moment.offsetSeconds * MICROS_PER_SECOND, output, row);
        }
        if (moment.zone != null) {
            return putInZone(micros, moment.zone, output, row);
        }
        if (type.kind() != Kind.TIMESTAMPTZ) {
            return store(micros, output, row);
        }
        return zone == null ? NO_OFFSET : putInZone(micros, zone, output, row);
    }

    private @Nullable Refusal putInstant(long micros, LongVector output, int row) {
        if (type.kind() == Kind.TIMESTAMPTZ) {
            return store(micros, output, row);
        }
        if (zone == null) {
            return new Refusal(
                    ErrorCode.PRECISION_LOSS,
                    "has an offset, which " + type + " cannot keep; use timestamptz, or " + DECLARE_ZONE);
        }
        ZoneOffset offset = zone.getRules().getOffset(Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND)));
        return store(micros + offset.getTotalSeconds() * MICROS_PER_SECOND, output, row);
    }

    private @Nullable Refusal putInZone(long micros, ZoneId clocks, LongVector output, int row) {
        List<ZoneOffset> offsets = clocks.getRules().getValidOffsets(LongVector.toDateTime(micros));
        if (offsets.size() == 1) {
            return putInstant(micros - offsets.get(0).getTotalSeconds() * MICROS_PER_SECOND, output, row);
        }
        String when = " in " + clocks + " when the clocks changed; write it with its offset";
        return offsets.isEmpty()
                ? new Refusal(ErrorCode.BAD_VALUE, "was skipped" + when)
                : new Refusal(ErrorCode.AMBIGUOUS_VALUE, "came twice" + when);
    }

    private @Nullable Refusal store(long micros, LongVector output, int row) {
        long day = Math.floorDiv(micros, MICROS_PER_DAY);
        if (type.kind() == Kind.TIME && day != 0) {
            return new Refusal(ErrorCode.OUT_OF_RANGE, "rounds to the next day; use a type with more places");
        }
        if (!Dates.isInRange(day)) {
            return outOfRange();
        }
        if (type.kind() == Kind.DATE && micros != day * MICROS_PER_DAY) {
            return losesTimeOfDay();
        }
        output.set(row, type.kind() == Kind.DATE ? day : micros);
        return null;
    }

    static Refusal outOfRange() {
        return new Refusal(
                ErrorCode.OUT_OF_RANGE, "is outside the years 1 to 9999; mend the value, or list it under 'nulls'");
    }

    private static Refusal losesTimeOfDay() {
        return new Refusal(
                ErrorCode.PRECISION_LOSS,
                "has a time of day, which a date cannot keep; mend the value, or use timestamp");
    }
}
