package io.pumphouse.pump.totals;

import io.pumphouse.api.Location;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What is known of one group, besides its sums. */
final class Group {
    /** A figure as the sender gave it. */
    record Stated(BigDecimal value, Location.InData place) {}

    /** As in {@code for region 'north'} with a space before it, or empty if there is only one group. */
    final String label;

    final @Nullable Stated[] stated;
    long rows;
    Location.@Nullable InData firstRow;
    /** The first row that states any of its figures. */
    Location.@Nullable InData totalsRow;

    Group(String label, int figures) {
        this.label = label;
        stated = new Stated[figures];
    }
}
