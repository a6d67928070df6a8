package io.pumphouse.files.paradox;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.records.BinaryFile;
import io.pumphouse.files.records.RecordReader;

/** Tables of Paradox 3 to 7 and the Borland Database Engine. */
public final class ParadoxFormat implements FileFormat {
    @Override
    public String name() {
        return "paradox";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return Header.startsTable(specimen.head()) ? Match.CERTAIN : Match.NO;
    }

    @Override
    public boolean hasMemoFile(String head) {
        return Header.startsTable(head) && Header.hasBlobField(head);
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, "a Paradox table");
        return RecordReader.open(
                file,
                options,
                () -> BinaryFile.open(
                        file,
                        table -> new ParadoxRecords(table, options.layout().encoding())));
    }
}
