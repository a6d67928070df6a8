package io.pumphouse.expression;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Mends for habits that people bring from SQL, spreadsheets and other languages. */
final class Slips {
    private Slips() {}

    /** The mend for a word or symbol that the language lacks, if it is a known slip. */
    static @Nullable String mend(String written) {
        return switch (written.toUpperCase(Locale.ROOT)) {
            case "=" -> "write == to compare";
            case "<>" -> "write != for 'is not equal to'";
            case "AND" -> "write && for AND";
            case "OR" -> "write || for OR";
            case "NOT" -> "write ! for NOT, as in !(a == b)";
            case "IS" -> "write ISNULL(x) or !ISNULL(x)";
            case "IN" -> "write x == a || x == b";
            case "BETWEEN" -> "write x >= low && x <= high";
            case "LIKE" -> "write FINDSTRING(text, part, 1) > 0, or use REGEXMATCH";
            case "MOD" -> "write % for a remainder";
            case "CASE", "WHEN", "IF", "IIF" -> "write condition ? a : b";
            case "CAST", "CONVERT" -> "write a cast, such as (DT_I4)x or (DT_WSTR,50)x";
            case "CONCAT" -> "join strings with +";
            case "LENGTH" -> "write LEN";
            case "MID", "SUBSTR" -> "write SUBSTRING";
            case "NVL", "IFNULL" -> "write REPLACENULL";
            case "NOW", "TODAY" -> "write GETDATE()";
            case "$" -> "inside an expression, write @name for a variable and leave out ${ }";
            case "“", "”", "‘", "’" -> "use straight quotes, \" or '";
            default -> null;
        };
    }
}
