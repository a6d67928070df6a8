package io.pumphouse.api.settings;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks of settings that go together, or exclude each other. */
public final class Choices {
    private Choices() {}

    public static long given(@Nullable Object... settings) {
        return Arrays.stream(settings).filter(Objects::nonNull).count();
    }

    public static void check(boolean holds, String problem) {
        if (!holds) {
            throw new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
        }
    }

    /** The first setting of {@code given} that differs from its default in {@code standard}, but for those allowed to. */
    public static <R extends Record> Optional<String> firstChanged(R given, R standard, Collection<String> allowed) {
        // Every file that is read comes here, and most change nothing.
        if (given.equals(standard)) {
            return Optional.empty();
        }
        try {
            for (RecordComponent setting : given.getClass().getRecordComponents()) {
                if (!allowed.contains(setting.getName())
                        && !Objects.equals(
                                setting.getAccessor().invoke(given),
                                setting.getAccessor().invoke(standard))) {
                    return Optional.of(setting.getName());
                }
            }
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
        return Optional.empty();
    }
}
