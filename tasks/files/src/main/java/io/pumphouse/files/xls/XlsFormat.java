package io.pumphouse.files.xls;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.SheetFormat;
import io.pumphouse.files.sheet.SpillBuffer;
import io.pumphouse.files.xlsx.Workbook;
import java.io.IOException;
import java.util.regex.Pattern;

/** Excel workbooks from version 2 to 2003. A newer one with a password has the same container, so it comes here too. */
public final class XlsFormat extends SheetFormat {
    // Before Excel 5 the records had no container. The first has a version, a short length and a small type.
    private static final Pattern BARE_RECORDS = Pattern.compile(
            "\\x09[\\x00\\x02\\x04\\x08][\\x04-\\x14]\\x00..[\\x00\\x05\\x10\\x20\\x40][\\x00\\x01]", Pattern.DOTALL);

    @Override
    public String name() {
        return "xls";
    }

    @Override
    public Match recognises(Specimen specimen) {
        String head = specimen.head();
        boolean isBare = head.startsWith("\t") && BARE_RECORDS.matcher(head).lookingAt();
        return isBare || head.startsWith(InputFiles.OFFICE_CONTAINER) ? Match.CERTAIN : Match.NO;
    }

    @Override
    protected Book open(LocalFile file, ReadOptions.Layout layout) throws IOException {
        SpillBuffer records = RecordStream.load(file, layout.password());
        return records == null
                ? Workbook.open(file, layout.password())
                : XlsBook.open(file, records, layout.encoding());
    }
}
