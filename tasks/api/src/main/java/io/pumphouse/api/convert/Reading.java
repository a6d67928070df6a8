package io.pumphouse.api.convert;

/** One of the two ways to read a value such as 2,750 or 01/02/2024. */
enum Reading {
    POINT("a decimal point"),
    COMMA("a decimal comma"),
    DAY_FIRST("the day first"),
    MONTH_FIRST("the month first");

    private final String words;

    Reading(String words) {
        this.words = words;
    }

    Reading other() {
        return switch (this) {
            case POINT -> COMMA;
            case COMMA -> POINT;
            case DAY_FIRST -> MONTH_FIRST;
            case MONTH_FIRST -> DAY_FIRST;
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
