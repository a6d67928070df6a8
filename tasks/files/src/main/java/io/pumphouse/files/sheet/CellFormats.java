package io.pumphouse.files.sheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A workbook's cell formats, each of which names a number format: one of the workbook's own, or a built-in one. */
public final class CellFormats {
    private final Map<Integer, NumberStyle> ownById = new HashMap<>();
    private final List<Integer> ids = new ArrayList<>();

    public void defineNumberFormat(int id, String code) {
        ownById.put(id, NumberStyle.ofCode(code));
    }

    public void addCellFormat(int numberFormatId) {
        ids.add(numberFormatId);
    }

    public NumberStyle ofNumberFormat(int id) {
        return ownById.getOrDefault(id, NumberStyle.builtIn(id));
    }

    /** What numbers mean in each cell format, by its index. */
    public IntFunction<NumberStyle> styles() {
        NumberStyle[] styles = ids.stream().map(this::ofNumberFormat).toArray(NumberStyle[]::new);
        return index -> index >= 0 && index < styles.length ? styles[index] : NumberStyle.PLAIN;
    }
}
