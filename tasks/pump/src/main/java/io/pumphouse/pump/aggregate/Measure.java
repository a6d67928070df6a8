package io.pumphouse.pump.aggregate;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Name;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One column of a group's result.
 *
 * @param column null to count rows
 * @param slot in a pivot, the number that a row must have in the input's last column to take part; else negative
 */
record Measure(Name name, Summary summary, @Nullable Name column, int slot) {
    private static final Pattern CALL = Pattern.compile("(?is)\\s*(\\w+)\\s*\\(\\s*(distinct\\s+)?(.*\\S)\\s*\\)\\s*");

    static Measure parse(Name name, Name call) {
        Matcher parts = CALL.matcher(call.text());
        if (!parts.matches()) {
            throw wrong(call, "write one such as sum(amount) or count(*)");
        }
        Summary summary = Summary.named(new Name(parts.group(1), call.location()));
        String argument = parts.group(3);
        boolean distinct = parts.group(2) != null;
        if (summary != Summary.COUNT && distinct) {
            throw wrong(call, "only count takes 'distinct'");
        }
        if (argument.equals("*")) {
            if (summary != Summary.COUNT || distinct) {
                throw wrong(call, "name a column in place of *");
            }
            return new Measure(name, summary, null, -1);
        }
        // Names ignore punctuation, so 'a - b' would find a column 'ab'.
        if (!argument.matches("\\[[^]]+]|[\\p{L}\\p{M}\\p{N}_ ]+")) {
            throw wrong(
                    call, "it takes one column, so 'derive' the value first, or put the column's name in [brackets]");
        }
        String column = argument.startsWith("[") ? argument.substring(1, argument.length() - 1) : argument;
        return new Measure(name, distinct ? Summary.COUNT_DISTINCT : summary, new Name(column, call.location()), -1);
    }

    private static PumphouseException wrong(Name call, String mend) {
        return new PumphouseException(
                ErrorCode.BAD_SETTING, call.location(), RowErrors.quote(call.text()) + " is not a summary; " + mend);
    }
}
