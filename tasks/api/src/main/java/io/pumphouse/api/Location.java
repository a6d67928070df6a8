package io.pumphouse.api;

import org.jspecify.annotations.Nullable;

/** Where a failure lies. {@code toString()} gives the words that start its message. */
public sealed interface Location {
    /** For a problem that already starts with its place. */
    Location IN_MESSAGE = new Named("");

    /** Something with a name and no finer position, such as a connection or a whole file. */
    record Named(String name) implements Location {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A place in a package or configuration file. Lines and columns count from 1. */
    record InText(String file, int line, int column) implements Location {
        @Override
        public String toString() {
            return file + ":" + line + ":" + column;
        }
    }

    /** A row, or one of its cells, numbered as the owner of the data sees it. */
    record InData(
            String source,
            @Nullable String sheet,
            long row,
            @Nullable String column) implements Location {
        @Override
        public String toString() {
            return source
                    + (sheet == null ? "" : ", sheet '" + sheet + "'")
                    + ", row " + row
                    + (column == null ? "" : ", column '" + column + "'");
        }
    }

    static Location named(String name) {
        return new Named(name);
    }
}
