package io.pumphouse.migrate.vb;

/** What is known of a value before the script runs. */
public enum Subtype {
    TEXT("asText"),
    INTEGER("asInteger"),
    NUMBER("asNumber"),
    BOOLEAN("asBoolean"),
    DATE("asDate"),
    ANY("asValue");

    /** The function of {@code vb} that converts a value for a column or variable of this kind. */
    final String store;

    Subtype(String store) {
        this.store = store;
    }

    boolean isNumeric() {
        return this == INTEGER || this == NUMBER;
    }

    /** That of a Pumphouse type. */
    public static Subtype of(String type) {
        return switch (type.replaceFirst("\\(.*", "")) {
            case "string" -> TEXT;
            case "int", "long" -> INTEGER;
            case "double", "decimal" -> NUMBER;
            case "boolean" -> BOOLEAN;
            case "date", "timestamp" -> DATE;
            default -> ANY;
        };
    }
}
