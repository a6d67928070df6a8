package io.pumphouse.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the months, whole or short and in any case: a locale's if one is declared, and the English ones. */
final class MonthNames {
    private static final String[] ENGLISH = {
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december"
    };
    private static final String[] ENGLISH_SHORT = {
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
    };
    private static final int SEPTEMBER = 9;

    private final @Nullable Locale locale;
    private final Map<String, Integer> local = new HashMap<>();

    MonthNames(@Nullable Locale locale) {
        this.locale = locale;
    }

    /** Whether every month's name is one word, as {@link #take} needs. */
    boolean areWords() {
        return localNames().keySet().stream().allMatch(name -> name.codePoints().allMatch(Character::isAlphabetic));
    }

    /** Takes a name and gives its month from 1 to 12, or -1. */
    int take(Text text) {
        int start = text.at;
        while (!text.atEnd() && Character.isAlphabetic(text.peek())) {
            text.skip();
        }
        int end = text.at;
        if (locale != null) {
            Integer month = localNames().get(new String(text.data, start, end - start, UTF_8).toLowerCase(locale));
            if (month != null) {
                return month;
            }
        }
        text.at = start;
        for (int i = 0; i < ENGLISH.length; i++) {
            String name = end - start == 3 ? ENGLISH_SHORT[i] : ENGLISH[i];
            if (name.length() == end - start && text.take(name)) {
                return i + 1;
            }
        }
        return end - start == 4 && text.take("sept") ? SEPTEMBER : -1;
    }

    // Loaded late, because a locale's data is slow to load and most columns have no names.
    private Map<String, Integer> localNames() {
        if (locale != null && local.isEmpty()) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(
                        TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)) {
                    local.put(
                            month.getDisplayName(style, locale).replace(".", "").toLowerCase(locale), month.getValue());
                }
            }
        }
        return local;
    }
}
