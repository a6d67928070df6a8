package io.pumphouse.files.parquet;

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
import io.pumphouse.files.records.RecordReader;
import io.pumphouse.files.records.Writing;
import java.util.List;

/** Apache Parquet, through DuckDB. */
public final class ParquetFormat implements FileFormat {
    private static final String WHAT = "a Parquet file";

    @Override
    public String name() {
        return "parquet";
    }

    /** A page's header follows the signature or, in a file with no rows, the footer does. */
    @Override
    public Match recognises(Specimen specimen) {
        String head = specimen.head();
        return head.startsWith("PAR1\u0015") || (head.startsWith("PAR1") && head.indexOf(0) > 0)
                ? Match.CERTAIN
                : Match.NO;
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, WHAT);
        return RecordReader.open(file, options, () -> ParquetRecords.open(file));
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("parquet");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, WHAT);
        Writing.checkDistinct(file, schema, Writing::lowerCase);
        return new MeasuringWriter(file, schema, new ParquetWriter(file));
    }
}
