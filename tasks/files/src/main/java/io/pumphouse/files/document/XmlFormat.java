package io.pumphouse.files.document;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.records.TextInput;
import java.util.List;

/** XML whose records are repeated elements. */
public final class XmlFormat implements FileFormat {
    private static final String WHAT = "an XML document";

    @Override
    public String name() {
        return "xml";
    }

    /** A heading such as {@code <DATE>,<TIME>} closes no tag. */
    @Override
    public Match recognises(Specimen specimen) {
        String start = TextInput.start(specimen);
        if (!start.startsWith("<")) {
            return Match.NO;
        }
        boolean opensTwice = start.matches("(?s)<[^<>]+>\\s*<.*");
        boolean isMarkup = start.matches("(?s)<(\\?xml|!--|!DOCTYPE).*|<[^<>]+/>\\s*")
                || (opensTwice && (start.contains("</") || start.contains("/>")));
        return isMarkup ? Match.LIKELY : Match.NO;
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, WHAT, "records", "children", "parentKey");
        return DocumentReader.open(
                file, options, () -> new XmlDocument(file, options.layout().encoding()));
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("xml");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, WHAT, "records", "lineEnd", "byteOrderMark");
        return new XmlWriter(file, schema, options);
    }
}
