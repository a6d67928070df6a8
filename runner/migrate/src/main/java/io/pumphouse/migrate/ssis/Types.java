package io.pumphouse.migrate.ssis;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** SSIS's three ways to name a type. */
final class Types {
    private static final DateTimeFormatter STORED_DATE = DateTimeFormatter.ofPattern("M/d/yyyy[ h:mm:ss a]", Locale.US);

    private Types() {}

    /** Of a variable or a package's parameter. */
    static String ofVariant(String code) {
        return switch (code) {
            case "2", "3", "16", "17", "18", "22" -> "int";
            case "19", "20", "21" -> "long";
            case "4", "5" -> "double";
            case "6", "14" -> "decimal";
            case "7" -> "timestamp";
            case "11" -> "boolean";
            case "13" -> "rowset";
            default -> "string";
        };
    }

    /** Of a project's parameter. */
    static String ofTypeCode(String code) {
        return switch (code) {
            case "3" -> "boolean";
            case "5", "6", "7", "8", "9" -> "int";
            case "10", "11", "12" -> "long";
            case "13", "14" -> "double";
            case "15" -> "decimal";
            case "16" -> "timestamp";
            default -> "string";
        };
    }

    static String ofColumn(Xml column) {
        return switch (column.get("dataType")) {
            case "i1", "i2", "i4", "ui1", "ui2" -> "int";
            case "i8", "ui4", "ui8" -> "long";
            case "r4", "r8" -> "double";
            case "cy" -> "decimal(19,4)";
            case "decimal" -> "decimal(29," + column.number("scale") + ")";
            case "numeric" -> "decimal(" + column.get("precision", "18") + "," + column.number("scale") + ")";
            case "bool" -> "boolean";
            case "guid" -> "uuid";
            case "bytes", "image" -> "binary";
            case "dbDate" -> "date";
            case "dbTime", "dbTime2" -> "time";
            case "date", "dbTimeStamp", "dbTimeStamp2", "filetime" -> "timestamp";
            case "dbTimeStampOffset" -> "timestamptz";
            default -> "string";
        };
    }

    static boolean isText(Xml column) {
        return ofColumn(column).equals("string");
    }

    static boolean isNumber(Xml column) {
        return ofColumn(column).matches("int|long|double|decimal.*");
    }

    /** With its length, if it is text that has one. */
    static String sized(Xml column) {
        return isText(column) && column.number("length") > 0
                ? "string(" + column.number("length") + ")"
                : ofColumn(column);
    }

    /** A stored value in its standard spelling. */
    static String value(String type, String stored) {
        if (type.equals("boolean")) {
            return String.valueOf(Xml.isTrue(stored));
        }
        if (type.equals("timestamp") && stored.contains("/")) {
            try {
                return stored.contains(":")
                        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(STORED_DATE.parse(stored))
                        : LocalDate.parse(stored, STORED_DATE).toString();
            } catch (DateTimeParseException e) {
                return stored;
            }
        }
        return stored;
    }
}
