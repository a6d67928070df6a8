package io.pumphouse.files.access;

import com.healthmarketscience.jackcess.Column;
import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.Cursor;
import com.healthmarketscience.jackcess.CursorBuilder;
import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.DatabaseBuilder;
import com.healthmarketscience.jackcess.Table;
import com.healthmarketscience.jackcess.TableBuilder;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.measure.Measure;
import io.pumphouse.files.measure.MeasuredFile;
import io.pumphouse.files.measure.MeasuringWriter;
import io.pumphouse.files.measure.SpooledRows;
import io.pumphouse.files.records.Scratch;
import io.pumphouse.files.records.Writing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes one table into a new database, or into the one that is at the file's path. */
final class AccessWriter implements MeasuredFile {
    private static final int MOST_COLUMNS = 255;
    private static final Pattern NAME = Pattern.compile("(?! )[^.!`\\[\\]\\p{Cntrl}]{1,64}");

    private final LocalFile file;
    private final String name;

    static RowWriter open(LocalFile file, Schema schema, @Nullable String table) {
        String name = table != null
                ? table
                : FileStore.nameOf(file.name()).replaceFirst("\\.[^.]*$", "").replace('.', '_');
        Writing.checkDistinct(file, schema, Writing::lowerCase);
        if (schema.size() > MOST_COLUMNS) {
            throw wrong(file, "an Access table has at most " + MOST_COLUMNS + " columns; keep fewer with 'select'");
        }
        checkName(file, name, "set 'table'");
        schema.names().forEach(column -> checkName(file, column, "rename it with 'select'"));
        return new MeasuringWriter(file, schema, new AccessWriter(file, name));
    }

    private AccessWriter(LocalFile file, String name) {
        this.file = file;
        this.name = name;
    }

    private static void checkName(LocalFile file, String name, String mend) {
        if (!NAME.matcher(name).matches()) {
            throw wrong(
                    file,
                    RowErrors.quote(name) + " is no name to Access, which allows 64 characters, no leading space"
                            + " and none of . ! ` [ ]; " + mend);
        }
    }

    private static PumphouseException wrong(LocalFile file, String problem) {
        return InputFiles.failure(ErrorCode.BAD_SETTING, file, problem);
    }

    @Override
    public void write(List<Measure> measures, SpooledRows rows, Scratch scratch) {
        try (Database database = open()) {
            List<ColumnBuilder> planned = AccessColumns.plan(measures);
            Table existing = AccessFile.find(file, database, name);
            Table table = existing == null
                    ? new TableBuilder(name).addColumns(planned).toTable(database)
                    : emptied(existing, planned, measures);
            List<? extends Column> columns = table.getColumns();
            rows.replay((vectors, size) -> {
                List<Object[]> batch = new ArrayList<>(size);
                for (int row = 0; row < size; row++) {
                    Object[] values = new Object[columns.size()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = AccessColumns.stored(vectors.get(i), row, columns.get(i));
                    }
                    batch.add(values);
                }
                table.addRows(batch);
            });
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new PumphouseException(
                    ErrorCode.ROW_REFUSED,
                    Location.named(file.name()),
                    "Access cannot take the table (" + e.getMessage()
                            + "); keep within its 2 GB a file and 4,000 bytes a row, or write another format",
                    e);
        }
    }

    private Database open() throws IOException {
        if (Files.exists(file.path()) && Files.size(file.path()) > 0) {
            try {
                return AccessFile.open(file, null, false);
            } catch (IOException | RuntimeException e) {
                throw wrong(
                        file,
                        "the file that is there is not a whole, unencrypted database of Access 2000 or later,"
                                + " so no table can be added; remove it, or choose another name");
            }
        }
        boolean old = Writing.lowerCase(file.name()).endsWith(".mdb");
        return AccessFile.harmless(new DatabaseBuilder(file.path())
                .setFileFormat(old ? Database.FileFormat.V2003 : Database.FileFormat.V2010)
                .setAutoSync(false)
                .create());
    }

    /** The library cannot drop a table, so one that is there must suit the new rows. */
    private Table emptied(Table table, List<ColumnBuilder> planned, List<Measure> measures) throws IOException {
        String mend = "; delete the table in Access, or choose another 'table'";
        String subject = "the table " + RowErrors.quote(name) + " is there already";
        List<? extends Column> columns = table.getColumns();
        if (table.isSystem() || !table.getDatabase().getRelationships(table).isEmpty()) {
            throw wrong(file, subject + ", and others depend on it" + mend);
        }
        if (!columns.stream()
                .map(Column::getName)
                .toList()
                .equals(planned.stream().map(ColumnBuilder::getName).toList())) {
            throw wrong(file, subject + " with other columns" + mend);
        }
        for (int i = 0; i < columns.size(); i++) {
            if (!AccessColumns.holds(columns.get(i), planned.get(i), measures.get(i))) {
                String column = RowErrors.quote(columns.get(i).getName());
                throw wrong(file, subject + ", and its column " + column + " cannot hold the new values" + mend);
            }
        }
        for (Cursor cursor = CursorBuilder.createCursor(table); cursor.moveToNextRow(); ) {
            cursor.deleteCurrentRow();
        }
        return table;
    }
}
