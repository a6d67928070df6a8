package io.pumphouse.files.grid;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.CellVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the empty cells of one column repeat the value above them. */
final class FillDown {
    private final int column;
    private @Nullable CellVector last;

    FillDown(int column) {
        this.column = column;
    }

    void fill(List<CellVector> vectors) {
        CellVector own = vectors.get(column);
        CellVector filled = new CellVector(own.size(), own.source());
        int above = -1;
        for (int row = 0; row < own.size(); row++) {
            boolean isEmpty = own.isNull(row) || own.string(row).isBlank();
            if (isEmpty && above >= 0) {
                filled.setSpan(row, filled.start(above), filled.end(above));
                filled.setKind(row, filled.kind(above));
            } else if (isEmpty && last == null) {
                filled.setNull(row);
            } else {
                filled.copy(row, isEmpty ? requireNonNull(last) : own, isEmpty ? 0 : row);
                above = row;
            }
        }
        last = above < 0 ? last : (CellVector) filled.take(new int[] {above});
        vectors.set(column, filled);
    }

    /** A rejected row may have started a new group, whose rows must not join the last one. */
    void forget() {
        last = null;
    }
}
