package io.pumphouse.files.access;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.records.RecordReader;
import java.util.List;

/** Access databases from 97 on: mdb and accdb. */
public final class AccessFormat implements FileFormat {
    private static final String WHAT = "an Access database";

    @Override
    public String name() {
        return "access";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return specimen.head().startsWith("\u0000\u0001\u0000\u0000Standard ") ? Match.CERTAIN : Match.NO;
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, WHAT, "table");
        return RecordReader.open(file, options, () -> AccessRecords.open(file, options));
    }

    @Override
    public List<String> tables(LocalFile file, ReadOptions options) {
        return AccessFile.tables(file, options.layout().encoding());
    }

    @Override
    public String tableSetting() {
        return "table";
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("accdb", "mdb");
    }

    @Override
    public boolean addsTables() {
        return true;
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, WHAT, "table");
        return AccessWriter.open(file, schema, options.table());
    }
}
