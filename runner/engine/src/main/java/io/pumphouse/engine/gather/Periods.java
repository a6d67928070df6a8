package io.pumphouse.engine.gather;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.model.Values;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The periods of one gather. Each goes by the standard spelling of its type. */
final class Periods implements Comparator<String> {
    private final String name;
    private final DataType type;
    private final @Nullable String since;

    Periods(String name, DataType type, @Nullable Name since) {
        this.name = name;
        this.type = type;
        try {
            this.since = since == null ? null : spell(Value.of(since.text()));
        } catch (PumphouseException e) {
            throw e.orAt(requireNonNull(since).location());
        }
    }

    /** That of the parameter which holds one. */
    String name() {
        return name;
    }

    DataType type() {
        return type;
    }

    /** Fails unless the value is a period. */
    String spell(Value value) {
        String text = Values.convert(value, type).text();
        if (text == null || text.isBlank()) {
            throw new PumphouseException(ErrorCode.MISSING_VALUE, null, "'" + name + "' is empty; give it a value");
        }
        return text.strip();
    }

    Value valueOf(String period) {
        return Values.convert(Value.of(period), type);
    }

    boolean counts(String period) {
        return since == null || compare(period, since) >= 0;
    }

    /** Standard spellings sort as text, but for those of numbers. */
    @Override
    public int compare(String first, String second) {
        return type.kind() == DataType.Kind.INT || type.kind() == DataType.Kind.LONG
                ? Long.compare(Long.parseLong(first), Long.parseLong(second))
                : first.compareTo(second);
    }
}
