package io.pumphouse.pump;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.component.Destination;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFolder;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes to a table or a file. */
public final class Write implements Destination<Write.Settings> {
    public record Settings(
            @Doc("The file to write, in the format that its extension names. It is replaced whole.")
            @Shorthand
            @Nullable
            FileName file,

            @Doc("The database of the table, or the connection that holds the file.") @Nullable
            Name connection,

            @Doc("The table to load. With a file: the table to add to an Access database.") @Nullable
            Name table,

            @Doc("How a table is loaded.") @Flatten TableOptions tableOptions,
            @Doc("How a file is spelt.") @Flatten WriteOptions fileOptions) {}

    public record TableOptions(
            @Doc("Whether the rows join the table's own or replace them. Left out, they join them.") @Nullable
            Mode mode,

            @Doc("Whether a table that does not exist is created.") @Default("false")
            boolean create,

            @Doc("Whether 'replace' may leave the table empty.") @Default("false")
            boolean allowEmpty,

            @Doc("What becomes of a column that the table has no place for.") @Default("fail")
            ExtraColumns extraColumns,

            @Doc("What becomes of a table column with no value and no default.") @Default("fail")
            MissingColumns missingColumns) {
        public static final TableOptions STANDARD =
                new TableOptions(null, false, false, ExtraColumns.FAIL, MissingColumns.FAIL);
    }

    public enum Mode {
        APPEND,
        REPLACE
    }

    public enum ExtraColumns {
        FAIL,
        IGNORE
    }

    public enum MissingColumns {
        FAIL,
        DEFAULT
    }

    @Override
    public String name() {
        return "write";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Destination.Plan prepare(Settings settings, Scope scope) {
        // Beside a file, 'table' names a table in that file.
        boolean tableIsInFile = settings.file() != null && !Input.isDatabase(settings.connection(), scope);
        SettingChecks.exactlyOne(List.of("table", "file"), tableIsInFile ? null : settings.table(), settings.file());
        TableOptions options = settings.tableOptions();
        if (settings.file() != null) {
            SettingChecks.leftOut(options, TableOptions.STANDARD, "a table, and a file is always replaced whole");
            FileStore store = SettingChecks.store(settings.connection(), scope);
            if (store != null && !(store instanceof LocalFolder)) {
                throw SettingChecks.wrong(
                        requireNonNull(settings.connection()).location(),
                        "'" + store.name()
                                + "' is on a server, and 'write' makes local files only; use a 'file:' connection");
            }
            return new FileDestination(settings.file(), store, scope.formats(), settings.fileOptions());
        }
        SettingChecks.leftOut(settings.fileOptions(), WriteOptions.STANDARD, "a file", "table");
        if (options.allowEmpty() && options.mode() != Mode.REPLACE) {
            throw SettingChecks.onlyFor("allowEmpty", "'mode: replace'");
        }
        Database database = SettingChecks.database(settings.connection(), scope);
        return new TableDestination(database, requireNonNull(settings.table()), options);
    }
}
