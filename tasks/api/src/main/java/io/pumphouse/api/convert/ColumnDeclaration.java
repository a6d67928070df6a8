package io.pumphouse.api.convert;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Shorthand;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a package says about one column of its input. */
public record ColumnDeclaration(
        @Doc("The column's type. Left out, it stays as it is.") @Shorthand @Nullable
        DataType type,

        @Doc("How a date or time is spelt, such as dd/MM/yyyy.") @Nullable
        String format,

        @Doc("Whose decimal mark, thousands mark and month names are used, such as de-DE.") @Nullable
        Locale locale,

        @Doc("Words that mean no value, such as NA.") List<String> nulls,
        @Doc("Other headings that the column may have.") List<String> aliases,

        @Doc("Whether the input may lack the column, which is then null.") @Default("false")
        boolean optional,

        @Doc("Whether extra places are rounded, half away from zero, and not refused.") @Default("false")
        boolean round,

        @Doc("Whose clocks times with no offset follow, such as UTC or Europe/Berlin.") @Nullable
        String zone,

        @Doc("What its values must be.") @Flatten ColumnRules rules) {
    /** A declaration with no rules. */
    public ColumnDeclaration(
            @Nullable DataType type,
            @Nullable String format,
            @Nullable Locale locale,
            List<String> nulls,
            List<String> aliases,
            boolean optional,
            boolean round,
            @Nullable String zone) {
        this(type, format, locale, nulls, aliases, optional, round, zone, ColumnRules.NONE);
    }

    /** A declaration with no zone. */
    public ColumnDeclaration(
            @Nullable DataType type,
            @Nullable String format,
            @Nullable Locale locale,
            List<String> nulls,
            List<String> aliases,
            boolean optional,
            boolean round) {
        this(type, format, locale, nulls, aliases, optional, round, null);
    }

    public static ColumnDeclaration of(DataType type) {
        return new ColumnDeclaration(type, null, null, List.of(), List.of(), false, false);
    }

    public ColumnDeclaration withType(@Nullable DataType newType) {
        return new ColumnDeclaration(newType, format, locale, nulls, aliases, optional, round, zone, rules);
    }
}
