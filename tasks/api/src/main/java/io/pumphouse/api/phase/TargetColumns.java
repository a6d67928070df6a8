package io.pumphouse.api.phase;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import java.util.Map;

/** The rows that a phased transform writes. Flatten it into the transform's settings. */
public record TargetColumns(
        @Doc("The columns that it adds, or gives another type.")
        Map<Name, ColumnDeclaration> columns,

        @Doc("Whether the input's columns pass on, with the source row's values unless they are set.") @Default("true")
        boolean passThrough,

        @Doc("How many rows make a batch, for the batch complete phase.") @Default("2048")
        int batchRows) {

    public TargetColumns {
        columns.forEach((name, declared) -> {
            if (declared.type() == null) {
                throw new PumphouseException(
                        ErrorCode.MISSING_SETTING,
                        name.location(),
                        "column '" + name + "' has no type; give one, such as string");
            }
        });
        if (!passThrough && columns.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING,
                    null,
                    "with 'passThrough: false' there is no column left; declare 'columns'");
        }
        if (batchRows < 1) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, "a batch cannot be empty; give 'batchRows' of 1 or more");
        }
    }
}
