package io.pumphouse.files.xls;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.parts.Markup;
import io.pumphouse.files.parts.PartStream;
import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.SheetFormat;
import io.pumphouse.files.sheet.StoredBook;
import java.io.IOException;

/** The XML Spreadsheet of Excel 2003, which many programs export under the name .xls. */
public final class Xml2003Format extends SheetFormat {
    @Override
    public String name() {
        return "excel-xml";
    }

    @Override
    public Match recognises(Specimen specimen) {
        String head = specimen.head();
        return Markup.root(head).equals("workbook")
                        && Markup.plain(head).contains("urn:schemas-microsoft-com:office:spreadsheet")
                ? Match.CERTAIN
                : Match.NO;
    }

    @Override
    protected Book open(LocalFile file, ReadOptions.Layout layout) throws IOException {
        try (PartStream stream = PartStream.whole(file)) {
            return StoredBook.of(file, book -> new Xml2003Parser(new XmlPart(stream), book).readWorkbook());
        }
    }
}
