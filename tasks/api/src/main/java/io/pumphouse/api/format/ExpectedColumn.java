package io.pumphouse.api.format;

import io.pumphouse.api.Names;
import java.util.List;
import java.util.stream.Stream;

/** A column that a package expects of a file. */
public record ExpectedColumn(String name, List<String> aliases, boolean optional) {
    public static ExpectedColumn named(String name) {
        return new ExpectedColumn(name, List.of(), false);
    }

    /** Every heading that these columns may have. */
    public static List<String> headingsOf(List<ExpectedColumn> columns) {
        return columns.stream().flatMap(ExpectedColumn::headings).toList();
    }

    public boolean isHeaded(String heading) {
        return headings().map(Names::fold).anyMatch(Names.fold(heading)::equals);
    }

    private Stream<String> headings() {
        return Stream.concat(Stream.of(name), aliases.stream());
    }
}
