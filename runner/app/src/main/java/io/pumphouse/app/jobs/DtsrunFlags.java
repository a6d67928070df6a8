package io.pumphouse.app.jobs;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dtsrun's flags: a letter each, which its value may touch. */
public final class DtsrunFlags {
    private static final Pattern FLAG = Pattern.compile("(?s)[-/]([!~]?[A-Za-z?])(.*)");
    private static final Pattern GLOBAL = Pattern.compile("(?s)\"?([^\":=]+)\"?(?::\"?\\d+\"?)?=(.*)");

    private DtsrunFlags() {}

    public static Job read(List<String> words) {
        Job job = new Job();
        job.allowsUnusedValues = true;
        Deque<String> rest = new ArrayDeque<>(words);
        while (!rest.isEmpty()) {
            Matcher found = FLAG.matcher(rest.remove());
            if (!found.matches()) {
                throw Job.bad("word " + (words.size() - rest.size()) + " is no flag; quote a value that has spaces");
            }
            String flag = "/" + found.group(1).toUpperCase(Locale.ROOT);
            switch (flag) {
                case "/F" -> job.file = value(flag, found, rest);
                case "/N" -> job.name = value(flag, found, rest);
                case "/A" -> global(value(flag, found, rest), job);
                case "/L" -> job.logs.put(value(flag, found, rest), "text");
                case "/!X" -> job.onlyValidates = true;
                case "/E" -> job.ignored.add(flag);
                case "/S", "/U", "/P", "/W" -> {
                    value(flag, found, rest);
                    job.ignored.add(flag);
                }
                default -> throw Job.bad(flag + " is not supported; remove it, and use /F, /N, /A, /L or /!X");
            }
        }
        if (job.file.isEmpty() && job.name.isEmpty()) {
            throw Job.bad("no package is named; give /F FILE or /N NAME");
        }
        return job;
    }

    private static String value(String flag, Matcher found, Deque<String> rest) {
        if (found.group(2).isEmpty() && rest.isEmpty()) {
            throw Job.bad(flag + " has no value; give one after it");
        }
        String value = found.group(2).isEmpty() ? rest.remove() : found.group(2);
        return flag.equals("/A") && value.matches("(?s).*\"[:=].*") ? value : Job.unquoted(value);
    }

    /** The package's own type for the variable counts, and not the number. */
    private static void global(String text, Job job) {
        Matcher found = GLOBAL.matcher(text);
        if (!found.matches()) {
            throw Job.bad("/A cannot be read; write it as /A name:8=value");
        }
        job.values.put(found.group(1), Job.unquoted(found.group(2)));
    }
}
