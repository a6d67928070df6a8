package io.pumphouse.app.output;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.run.RunError;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as one JSON document, which stays whole even if reading them fails. */
final class JsonRows implements RowListing {
    private final PrintWriter out;
    private String separator = "\n";

    JsonRows(PrintWriter out, Schema schema) {
        this.out = out;
        List<DataType> types = schema.columns().stream().map(Column::type).toList();
        out.print("{\"columns\":" + Json.write(schema.names()) + ",\"types\":" + Json.write(types) + ",\"rows\":[");
    }

    @Override
    public void add(List<@Nullable String> values) {
        out.print(separator + Json.write(values));
        separator = ",\n";
    }

    @Override
    public void end(boolean more, @Nullable RunError error) {
        out.println("],\"more\":" + more + (error == null ? "" : ",\"error\":" + error.toJson()) + "}");
    }
}
