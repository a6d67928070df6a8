package io.pumphouse.pump.increment;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of {@code read} that take only the rows which earlier runs have not. */
public record Incremental(
        @Doc("The column that rises: a whole number, a date or a timestamp.") @Shorthand
        Name column,

        @Doc("The watermark before the first run, which reads the rows above it. Left out, that run reads all.")
        @Nullable
        String initial,

        @Doc("How far below the watermark to look for rows that came late: a count, or a time such as 10m or 2d.")
        @Nullable
        String overlap,

        @Doc("The columns that identify a row, so that none is read twice. Needed unless the flow only upserts.")
        List<Name> key,

        @Doc("The watermark's name. Left out, it is the package's and the step's. Needed where there are variables.")
        @Nullable
        String name) {}
