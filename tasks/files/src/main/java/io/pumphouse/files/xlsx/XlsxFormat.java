package io.pumphouse.files.xlsx;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.SheetFormat;
import java.io.IOException;
import java.util.List;

/** Excel workbooks: xlsx and xlsm, in the usual and the strict form, and xlsb, which has the same parts in binary. */
public final class XlsxFormat extends SheetFormat {
    @Override
    public String name() {
        return "xlsx";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return specimen.hasZipEntry("_rels/.rels")
                        || specimen.hasZipEntry("xl/workbook.xml")
                        || specimen.hasZipEntry("xl/workbook.bin")
                ? Match.CERTAIN
                : Match.NO;
    }

    @Override
    protected Book open(LocalFile file, ReadOptions.Layout layout) throws IOException {
        return Workbook.open(file, layout.password());
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("xlsx");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, "a workbook", "header");
        return new XlsxWriter(file, schema, options);
    }
}
