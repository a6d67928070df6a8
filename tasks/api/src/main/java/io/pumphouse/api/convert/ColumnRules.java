package io.pumphouse.api.convert;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a column's values must be. Only {@code required} has anything to say about an empty value. */
public record ColumnRules(
        @Doc("Whether a row with no value here, or only spaces, is rejected.") @Default("false")
        boolean required,

        @Doc("The least number, date or time that is accepted.") @Nullable
        String min,

        @Doc("The greatest number, date or time that is accepted.") @Nullable
        String max,

        @Doc("A regular expression that the whole text must match.") @Nullable
        String pattern,

        @Doc(
                "The only values that are accepted. Text in another letter case, or padded, takes the spelling given here.")
        List<String> allowed,

        @Doc("Whether a row is rejected if an earlier one has the same value.") @Default("false")
        boolean unique,

        @Doc("As 'unique', but only among the rows that agree in these other columns.")
        List<Name> uniqueWithin,

        @Doc("What to tell the sender of a value that breaks a rule, such as: use a code like AB-123.") @Nullable
        String hint) {
    public static final ColumnRules NONE = new ColumnRules(false, null, null, null, List.of(), false, List.of(), null);

    public boolean forbidsRepeats() {
        return unique || !uniqueWithin.isEmpty();
    }

    public boolean hasRange() {
        return min != null || max != null;
    }

    /** Whether a cell must become text for these rules to judge it. */
    public boolean needsText() {
        return pattern != null || !allowed.isEmpty();
    }

    public boolean isEmpty() {
        return !required && !hasRange() && !needsText() && !forbidsRepeats();
    }
}
