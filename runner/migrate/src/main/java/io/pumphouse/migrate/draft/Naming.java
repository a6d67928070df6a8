package io.pumphouse.migrate.draft;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns an author's names into ones that a package allows, each different from the others that it has given. */
public final class Naming {
    private static final int LONGEST = 80;

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    /** For a step, node or variable: {@code Load sales (EU)} gives {@code Load_sales_EU}. */
    public static String identifier(String name) {
        String joined = label(name).replaceAll("[-._]*[-.][-._]*", "_");
        return Character.isLetter(joined.charAt(0)) || joined.startsWith("_") ? joined : "_" + joined;
    }

    /** For a package or a file, which may also hold dots and hyphens and start with a digit. */
    public static String label(String name) {
        String joined = name.replaceAll("[^\\p{L}\\p{N}_.-]+", " ")
                .replaceAll("^[ .-]+", "")
                .strip()
                .replace(" - ", "-")
                .replace(' ', '_');
        return joined.isEmpty() ? "unnamed" : joined.substring(0, Math.min(LONGEST, joined.length()));
    }

    /** This name or, if it has been given in any letter case, the same with a number. */
    public String unique(String name) {
        String candidate = name;
        while (!taken.add(candidate.toLowerCase(Locale.ROOT))) {
            candidate = name + "_" + (repeats.merge(name, 1, Integer::sum) + 1);
        }
        return candidate;
    }
}
