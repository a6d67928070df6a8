package io.pumphouse.files.parts;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a file's first bytes are the start of, if they are HTML or XML. */
public final class Markup {
    // Any byte order mark, then declarations and comments, then the first tag.
    private static final Pattern FIRST_TAG = Pattern.compile(
            "[\\xEF\\xBB\\xBF\\xFE\\xFF\\s]*+(?:(?:<!--(?>.*?-->)|<[?!][^>]*+>)\\s*+)*+<(?:[\\w.-]++:)?([\\w.-]++)",
            Pattern.DOTALL);

    private Markup() {}

    /** In lower case, and less the zeros with which UTF-16 pads ASCII. */
    public static String plain(String head) {
        return head.replace("\0", "").toLowerCase(Locale.ROOT);
    }

    /** The first element's name, in lower case and with no prefix, or "" if the file does not start with one. */
    public static String root(String head) {
        if (head.indexOf('<') < 0) {
            return "";
        }
        Matcher tag = FIRST_TAG.matcher(head.replace("\0", ""));
        return tag.lookingAt() ? tag.group(1).toLowerCase(Locale.ROOT) : "";
    }
}
