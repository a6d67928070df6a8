package io.pumphouse.expression;

import io.pumphouse.api.Names;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All functions, by name. */
final class Builtins {
    private static final Map<String, Builtin> BY_NAME = index(
            NullFunction.values(),
            MathFunction.values(),
            TextFunction.values(),
            CharacterFunction.values(),
            DateFunction.values(),
            FormatFunction.values(),
            RegexFunction.values(),
            HashFunction.values());

    private Builtins() {}

    static @Nullable Builtin named(String name) {
        return BY_NAME.get(name.toUpperCase(Locale.ROOT));
    }

    static Set<String> names() {
        return BY_NAME.keySet();
    }

    static List<String> usages() {
        return BY_NAME.values().stream().map(Builtin::usage).toList();
    }

    static String suggest(String unknown) {
        String mend = Slips.mend(unknown);
        return mend != null ? mend : Names.suggest(unknown, names());
    }

    private static Map<String, Builtin> index(Builtin[]... families) {
        Map<String, Builtin> byName = new TreeMap<>();
        for (Builtin[] family : families) {
            for (Builtin function : family) {
                byName.put(function.name(), function);
            }
        }
        return Collections.unmodifiableMap(byName);
    }
}
