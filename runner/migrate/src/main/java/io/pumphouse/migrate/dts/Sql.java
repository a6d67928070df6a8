package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.vb.Untranslatable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL stays as it was written, but for its question marks. */
final class Sql {
    private static final Pattern PIECE = Pattern.compile("(?s)'[^']*'|\"[^\"]*\"|\\[[^\\]]*]|--[^\n]*|/\\*.*?\\*/|\\?");

    private Sql() {}

    /** @param names each parameter's name, by its position from 0 */
    static String named(String sql, IntFunction<String> names) {
        int[] next = {0};
        return PIECE.matcher(sql.replace("\r\n", "\n").strip())
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().equals("?") ? ":" + names.apply(next[0]++) : found.group()));
    }

    static String named(String sql, List<String> names) {
        return named(sql, position -> {
            if (position >= names.size()) {
                throw new Untranslatable("its SQL has more question marks than values; name each as :variable");
            }
            return names.get(position);
        });
    }

    static String withGlobals(Part task, String property, Globals globals) {
        return named(
                task.text(property),
                Globals.listed(task.text("InputGlobalVariableNames")).stream()
                        .map(name -> globals.read(name).name())
                        .toList());
    }

    /** A table as the {@code table} setting takes it. The connection chooses the database. */
    static String table(String name, Part connection) {
        String catalog = connection.isKnown("Catalog") ? connection.text("Catalog") : "";
        return name.replaceFirst("(?i)^\\[?" + Pattern.quote(catalog) + "]?\\.(?=.*\\.)\\.?", "")
                .replaceAll("[\\[\"`]([^.\\]\"`]+)[]\"`]", "$1")
                .replaceAll("[\\[\\]`]", "\"");
    }
}
