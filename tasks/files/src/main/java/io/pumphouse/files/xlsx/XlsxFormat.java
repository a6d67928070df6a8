package io.pumphouse.files.xlsx;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.GridReader;
import java.util.List;

/** Excel workbooks: xlsx and xlsm, in the usual and the strict form. */
public final class XlsxFormat implements FileFormat {
    @Override
    public String name() {
        return "xlsx";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return specimen.hasZipEntry("_rels/.rels") || specimen.hasZipEntry("xl/workbook.xml")
                ? Match.CERTAIN
                : Match.NO;
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        ReadOptions.Layout layout = options.layout();
        // How text is spelt cannot mislead here, so one package may take both kinds of file. Dropping lines could.
        if (layout.skipLines() != null && layout.skipLines() != 0) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING,
                    file,
                    "'skipLines' is for text files, and this is a workbook; use 'headerRow' or 'range'");
        }
        return GridReader.open(() -> Workbook.openSheet(file, layout.sheet()), options);
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("xlsx");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        return new XlsxWriter(file, schema, options);
    }
}
