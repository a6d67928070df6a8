package io.pumphouse.api.convert;

import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import java.util.Collections;
import java.util.List;

/** Chooses types for a file's columns. */
public final class CellTypes {
    private CellTypes() {}

    /** A type that holds every value of each column. */
    public static List<DataType> infer(List<CellVector> columns) {
        return Collections.nCopies(columns.size(), DataType.STRING);
    }
}
