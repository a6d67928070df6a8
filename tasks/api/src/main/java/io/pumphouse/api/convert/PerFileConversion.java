package io.pumphouse.api.convert;

import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a conversion for each file that a column's cells come from, since one file proves nothing about another. */
final class PerFileConversion implements Conversion {
    private record Entry(CellVector.Source source, Conversion conversion) {}

    private final DataType type;
    private final ColumnDeclaration declared;
    private final @Nullable String column;
    private final Conversion withoutFile;
    private final List<Entry> entries = new ArrayList<>();

    PerFileConversion(DataType type, ColumnDeclaration declared, @Nullable String column) {
        this.type = type;
        this.declared = declared;
        this.column = column;
        withoutFile = create(null);
    }

    @Override
    public Vector apply(Vector input, RowErrors errors) {
        CellVector.Source source = input instanceof CellVector cells ? cells.source() : null;
        return (source == null ? withoutFile : conversionFor(source)).apply(input, errors);
    }

    private Conversion conversionFor(CellVector.Source source) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            CellVector.Source known = entries.get(i).source();
            if (known.reread().equals(source.reread()) && known.index() == source.index()) {
                return entries.get(i).conversion();
            }
        }
        Conversion conversion = create(source);
        entries.add(new Entry(source, conversion));
        return conversion;
    }

    private Conversion create(CellVector.@Nullable Source source) {
        return type.kind().isNumber()
                ? new TextToNumber(type, declared, column, source)
                : new TextToTemporal(type, declared, column, source);
    }
}
