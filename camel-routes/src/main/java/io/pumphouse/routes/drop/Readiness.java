package io.pumphouse.routes.drop;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.rows.RowErrors;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** How a trigger tells that an upload has ended. */
sealed interface Readiness {
    default boolean isMarker(String path) {
        return false;
    }

    /** A file under its real name is whole. */
    record AtOnce() implements Readiness {}

    record WholeZip() implements Readiness {}

    record Quiet(Duration time) implements Readiness {}

    /** What stands before and after the file's name in its marker's name, in lower case. */
    record Marker(String before, String after) implements Readiness {
        static Marker parse(String text) {
            String[] parts = text.toLowerCase(Locale.ROOT).split("\\*", -1);
            if (parts.length != 2 || text.length() == 1 || text.contains("/")) {
                throw DropTrigger.bad("the marker " + RowErrors.quote(text)
                        + " cannot be used; give a name with one * for the name of the file, such as \"*.done\"");
            }
            return new Marker(parts[0], parts[1]);
        }

        @Override
        public boolean isMarker(String path) {
            String name = FileStore.nameOf(path).toLowerCase(Locale.ROOT);
            return name.startsWith(before) && name.endsWith(after);
        }

        /** Senders write both sales.csv.done and sales.done. */
        List<String> namesFor(String path) {
            String name = FileStore.nameOf(path).toLowerCase(Locale.ROOT);
            return List.of(before + name + after, before + name.replaceFirst("\\.[^.]*$", "") + after);
        }
    }
}
