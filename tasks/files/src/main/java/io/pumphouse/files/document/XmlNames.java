package io.pumphouse.files.document;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names with characters that XML forbids, spelt as SQL Server, Access and .NET spell them: a space is _x0020_. */
final class XmlNames {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern UNFIT =
            Pattern.compile("^[-.0-9]|[^-.\\w\\p{L}]|[\\xAA\\xB5\\xBA\\x{F900}-\\x{10FFFF}]|_(?=x\\p{XDigit}{4})");

    private XmlNames() {}

    static String encode(String name) {
        return UNFIT.matcher(name)
                .replaceAll(unfit -> unfit.group()
                        .chars()
                        .mapToObj(unit -> String.format("_x%04X_", unit))
                        .collect(Collectors.joining()));
    }

    static String decode(String name) {
        return ESCAPE.matcher(name)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }
}
