package io.pumphouse.api;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Collectors;

/** How names that people type are compared, and what to suggest when one is unknown. */
public final class Names {
    private static final int MOST_LISTED = 30;
    private static final int LONGEST_COMPARED = 200;

    private Names() {}

    /** The name without letter case, spaces and punctuation: "Cost Centre" and "cost_centre" fold alike. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        for (int i = 0; i < composed.length(); ) {
            int character = composed.codePointAt(i);
            if (isSignificant(character)) {
                folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
            }
            i += Character.charCount(character);
        }
        return folded.isEmpty() ? name.strip() : folded.toString();
    }

    // Vowel signs tell words apart in Indic scripts, and "net €" is not "net $".
    /** The name as it must be written as a key in YAML. */
    public static String asKey(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\p{N}_ ]*") ? name : "'" + name.replace("'", "''") + "'";
    }

    private static boolean isSignificant(int character) {
        int type = Character.getType(character);
        return Character.isLetterOrDigit(character)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.CURRENCY_SYMBOL;
    }

    /** The mend for an unknown name: the nearest known one or, if none is near, a list of them. */
    public static String suggest(String unknown, Collection<String> known) {
        return nearest(unknown, known)
                .map(name -> "did you mean '" + name + "'?")
                .orElseGet(() -> known.isEmpty() ? "there are none" : "use one of " + list(inOrder(known)));
    }

    /** Among variables, the package's own come before outputs and system variables. */
    private static Collection<String> inOrder(Collection<String> names) {
        return names.stream().noneMatch(name -> name.contains("::"))
                ? names
                : names.stream()
                        .sorted(Comparator.comparing((String name) -> name.contains("::"))
                                .thenComparing(name -> name.contains("."))
                                .thenComparing(Comparator.naturalOrder()))
                        .toList();
    }

    public static Optional<String> nearest(String unknown, Collection<String> known) {
        String wanted = fold(unknown);
        String best = null;
        int bestDistance = Math.max(1, wanted.length() / 3) + 1;
        for (String name : known) {
            int distance = distance(wanted, fold(name));
            if (distance < bestDistance) {
                best = name;
                bestDistance = distance;
            }
        }
        return Optional.ofNullable(best);
    }

    /** The names with commas between, cut short when there are many. */
    public static String list(Collection<String> names) {
        String listed = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? listed + " and " + (names.size() - MOST_LISTED) + " more" : listed;
    }

    /** Edits between two words, where swapping neighbours is one edit. */
    private static int distance(String a, String b) {
        if (Math.max(a.length(), b.length()) > LONGEST_COMPARED) {
            return Integer.MAX_VALUE;
        }
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
