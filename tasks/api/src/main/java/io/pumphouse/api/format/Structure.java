package io.pumphouse.api.format;

import io.pumphouse.api.settings.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of {@code read} that pick rows out of an archive, a database file, a document or fixed-width text. */
public record Structure(
        @Doc("The file to read inside a zip archive.") @Nullable
        String entry,

        @Doc("An Access table's name, or an HTML table's position.") @Nullable
        String table) {
    public static final Structure AUTOMATIC = new Structure(null, null);

    /** The further outputs that these settings ask for. */
    public List<String> outputs() {
        return List.of();
    }
}
