package io.pumphouse.api.format;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The files that are part of a dBase or Paradox table, and differ from it only in their extension. */
public final class Companions {
    /** Names the table's encoding. The others hold its memos. */
    private static final String CODE_PAGE = "cpg";

    private static final Map<String, List<String>> BY_TABLE =
            Map.of("dbf", List.of("dbt", "fpt", CODE_PAGE), "db", List.of("mb"));

    private Companions() {}

    /** The extensions that the companions of a file of this name may have. */
    public static List<String> of(String name) {
        return BY_TABLE.getOrDefault(extension(name), List.of());
    }

    /** The extensions of the tables that a file of this name may belong to. */
    public static List<String> tablesOf(String name) {
        return BY_TABLE.entrySet().stream()
                .filter(table -> table.getValue().contains(extension(name)))
                .map(Map.Entry::getKey)
                .toList();
    }

    public static boolean isMemoFile(String name) {
        return !tablesOf(name).isEmpty() && !extension(name).equals(CODE_PAGE);
    }

    private static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
