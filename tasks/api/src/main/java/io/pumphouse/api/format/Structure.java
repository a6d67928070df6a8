package io.pumphouse.api.format;

import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of {@code read} that pick rows out of an archive, a database file, a document or fixed-width text. */
public record Structure(
        @Doc("The file to read inside a zip archive: its name, or a pattern with * that fits one.") @Nullable
        String entry,

        @Doc("An Access table's name, or an HTML table's position.") @Nullable
        String table,

        @Doc("The columns of fixed-width text.") List<FixedField> fields,

        @Doc("How many characters a record has, in fixed-width text with no line ends.") @Nullable
        Integer recordLength,

        @Doc("The path to the records of a JSON or XML document, such as /orders/order.") @Nullable
        String records,

        @Doc("Lists inside a record that leave by outputs of their own: each output's name, and the list's path.")
        Map<Name, String> children,

        @Doc("A record's columns that its children repeat, in place of its number.")
        List<Name> parentKey) {
    public static final Structure AUTOMATIC = new Structure(null, null, List.of(), null, null, Map.of(), List.of());

    /** The further outputs that these settings ask for. */
    public List<String> outputs() {
        return children.keySet().stream().map(Name::text).toList();
    }

    /** These settings as they apply to the file inside an archive. */
    public Structure withoutEntry() {
        return new Structure(null, table, fields, recordLength, records, children, parentKey);
    }
}
