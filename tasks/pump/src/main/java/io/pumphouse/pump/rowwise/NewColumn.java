package io.pumphouse.pump.rowwise;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import io.pumphouse.pump.SettingChecks;
import java.util.ArrayList;
import java.util.List;

/** Adds a column that a setting names. */
final class NewColumn {
    private NewColumn() {}

    static Schema add(Schema schema, Name name, DataType type) {
        if (schema.find(name).isPresent()) {
            throw SettingChecks.wrong(name.location(), "there is a column '" + name + "' already; choose another name");
        }
        List<Column> columns = new ArrayList<>(schema.columns());
        columns.add(new Column(name.text(), type));
        return new Schema(columns);
    }
}
