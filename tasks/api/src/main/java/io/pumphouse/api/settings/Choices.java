package io.pumphouse.api.settings;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.util.Arrays;
import java.util.Objects;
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
}
