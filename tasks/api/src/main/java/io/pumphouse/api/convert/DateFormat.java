package io.pumphouse.api.convert;

/** A declared format, ready to read values. */
interface DateFormat {
    /** False if the text does not follow the format, or names a date or time that does not exist. */
    boolean read(Text text, Moment moment);
}
