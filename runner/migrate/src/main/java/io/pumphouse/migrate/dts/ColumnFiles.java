package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.dts.Columns.Column;
import io.pumphouse.migrate.vb.Untranslatable;
import java.util.List;

/** The Read File and Write File transformations. */
final class ColumnFiles {
    private ColumnFiles() {}

    static Mapping read(Part options, Column path, Column content, Conversion conversion) {
        return folder(options, path, content, conversion)
                .putUnless("text", !content.type().equals("binary"), false)
                .putUnless("optional", !options.flag("ErrorIfFileNotFound"), false);
    }

    static Mapping write(Part options, List<Column> columns, Conversion conversion) {
        if (options.flag("AppendIfFileExists") || columns.size() != 2) {
            throw new Untranslatable("it appends to files; gather each file's text, and give it to writeFile");
        }
        Column path = Columns.find(columns, options.text("FileColumnName"));
        Column content = columns.get(1 - columns.indexOf(path));
        conversion.differs("A null leaves its file alone, where DTS deleted the file.");
        return folder(options, path, content, conversion)
                .put("content", content.name())
                .putUnless("overwrite", !options.flag("ErrorIfFileExists"), false);
    }

    private static Mapping folder(Part options, Column path, Column content, Conversion conversion) {
        String narrow = options.flag("OEMFile") ? "IBM850" : "windows-1252";
        String encoding = options.flag("UnicodeFile") ? "x-UTF-16LE-BOM" : narrow;
        return Mapping.of("connection", conversion.connections.folder("files", options.text("FilePath")))
                .put("path", path.name())
                .put("encoding", content.type().equals("binary") ? null : encoding);
    }
}
