package io.pumphouse.migrate.ssis;

import java.util.regex.Pattern;

/** Keeps the original's secrets out of what is written. */
final class Passwords {
    private static final String WORDS = "password|passwd|pwd|secret|api_?key|account_?key|access_?token";
    private static final Pattern NAME = Pattern.compile("(?i)" + WORDS);
    private static final Pattern SETTING =
            Pattern.compile("(?i)((?:" + WORDS + ") *= *)(?:\"[^\"\n]*\"|'[^'\n]*'|\\{[^}\n]*}|[^;\"\n]*)");

    private Passwords() {}

    static boolean isNamedAsOne(String name) {
        return NAME.matcher(name).find();
    }

    static boolean mayBeAmong(String arguments) {
        return isNamedAsOne(arguments) || arguments.matches("(?s)(.* )?[-/]P.*");
    }

    static String removed(String text) {
        return SETTING.matcher(text).replaceAll("$1");
    }
}
