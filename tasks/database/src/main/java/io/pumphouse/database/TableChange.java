package io.pumphouse.database;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a dry run would have done to one table.
 *
 * @param table empty for statements whose table cannot be told
 * @param written rows inserted or updated
 * @param definitions the statements that would have made, altered or dropped something
 */
public record TableChange(String table, long written, long deleted, List<String> definitions) {
    TableChange plus(TableChange later) {
        return new TableChange(
                table,
                written + later.written,
                deleted + later.deleted,
                Stream.concat(definitions.stream(), later.definitions.stream()).toList());
    }
}
