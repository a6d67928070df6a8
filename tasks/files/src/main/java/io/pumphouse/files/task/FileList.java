package io.pumphouse.files.task;

import io.pumphouse.api.component.Enumerator;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.FilePattern;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.api.transfer.FileSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that match a pattern, for a loop. */
public final class FileList implements Enumerator<FileList.Settings> {
    @Doc(
            "The files that match a pattern, in the order of their paths. An item has 'path', 'name', 'size' and 'modified'.")
    @Example("""
            steps:
              - name: each
                foreach:
                  files: { connection: partner, match: "out/*.csv" }
                  as: file
                  steps:
                    - name: load
                      flow:
                        - read: { connection: partner, file: "${file}" }
                        - write: { connection: warehouse, table: orders }
            """)
    public record Settings(
            @Doc("The files. '*', '?' and '**' are wildcards.") @Shorthand
            FilePattern match,

            @Doc(
                    "The folder or file server that paths start at. Left out, an item's 'path' starts at the folder before the"
                            + " first wildcard, which is found from the package's folder.")
            @Nullable
            Name connection) {}

    @Override
    public String name() {
        return "files";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        FileStore store =
                settings.connection() == null ? null : scope.connection(settings.connection(), FileStore.class);
        return new Plan() {
            @Override
            public Map<String, DataType> fields() {
                return FileSet.LISTING.typesByName();
            }

            @Override
            public Rowset list(StepContext context) {
                return FileSet.rows(
                        FileSet.of(settings.match(), context.variables(), store).listedFiles());
            }
        };
    }
}
