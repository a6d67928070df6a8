package io.pumphouse.pump.aggregate;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import io.pumphouse.pump.keys.Keys;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be worked out from a group's values. Nulls are left out of each. */
enum Summary {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVERAGE,
    MIN,
    MAX,
    FIRST,
    LAST,
    ONLY,
    STDDEV,
    VARIANCE;

    private static final int LEAST_AVERAGE_SCALE = 6;

    static Summary named(Name name) {
        String word = Names.fold(name.text());
        for (Summary summary : values()) {
            if (word.equals(Names.fold(summary.name())) || (summary == AVERAGE && word.equals("avg"))) {
                return summary;
            }
        }
        List<String> known = Stream.of(values()).map(Summary::toString).toList();
        throw new PumphouseException(
                ErrorCode.BAD_SETTING,
                name.location(),
                "no summary '" + name + "'; " + Names.suggest(name.text(), known));
    }

    static int averageScale(int scale) {
        return Math.max(LEAST_AVERAGE_SCALE, scale);
    }

    /** Fails if the column does not suit. */
    DataType typeFor(Column column, Location place) {
        return switch (this) {
            case COUNT, COUNT_DISTINCT -> DataType.LONG;
            case FIRST, LAST, ONLY -> column.type();
            case MIN, MAX -> {
                Keys.requireOrdered(column, place, toString());
                yield column.type();
            }
            case SUM, AVERAGE, STDDEV, VARIANCE -> numberTypeFor(column, place);
        };
    }

    private DataType numberTypeFor(Column column, Location place) {
        Keys.requireDeclared(column, place, toString(), "decimal");
        DataType type = column.type();
        if (!type.kind().isNumber()) {
            throw new PumphouseException(
                    ErrorCode.TYPE_MISMATCH,
                    place,
                    this + " needs numbers, and '" + column.name() + "' is " + type
                            + "; declare or derive it as a number");
        }
        if (this == STDDEV || this == VARIANCE || type.kind() == DataType.Kind.DOUBLE) {
            return DataType.DOUBLE;
        }
        if (type.equals(DataType.DECIMAL)) {
            return type;
        }
        if (this == AVERAGE) {
            return DataType.decimal(DataType.MAX_PRECISION, averageScale(type.scale()));
        }
        return type.kind() == DataType.Kind.DECIMAL
                ? DataType.decimal(DataType.MAX_PRECISION, type.scale())
                : DataType.LONG;
    }

    Accumulator newAccumulator(Column input, Column result) {
        return switch (this) {
            case COUNT -> new Count();
            case COUNT_DISTINCT -> new DistinctCount();
            case SUM, AVERAGE ->
                result.type().equals(DataType.DOUBLE)
                        ? new Moments(this, result)
                        : new ExactSum(result, this == AVERAGE);
            case STDDEV, VARIANCE -> new Moments(this, result);
            case MIN, MAX, FIRST, LAST, ONLY -> new Choice(this, input, result);
        };
    }

    @Override
    public String toString() {
        return this == COUNT_DISTINCT ? "countDistinct" : name().toLowerCase(Locale.ROOT);
    }
}
