package io.pumphouse.files.dbase;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.measure.MeasuringWriter;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.RecordReader;
import java.util.List;

/** Tables of dBase II to 7, FoxBase, FoxPro, Visual FoxPro and Clipper. */
public final class DbaseFormat implements FileFormat {
    private static final String WHAT = "a dBase table";

    @Override
    public String name() {
        return "dbase";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return Dialect.of(specimen.head()) != null ? Match.CERTAIN : Match.NO;
    }

    @Override
    public boolean hasMemoFile(String head) {
        Dialect dialect = Dialect.of(head);
        return dialect != null && dialect.hasMemoField(head);
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, WHAT);
        return RecordReader.open(
                file,
                options,
                () -> BinaryFile.open(
                        file, table -> new DbaseRecords(table, options.layout().encoding())));
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("dbf");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, WHAT, "encoding");
        return new MeasuringWriter(file, schema, new DbaseWriter(file, schema, options.encoding()));
    }
}
