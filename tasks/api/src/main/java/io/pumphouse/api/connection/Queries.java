package io.pumphouse.api.connection;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import java.util.List;

/** The reads of a database. */
public interface Queries {
    /** The columns of a table or view as they are now. Fails with the nearest name if there is none. */
    Schema describe(Name table);

    /** Streams these columns, named as {@link #describe} names them, or all if the list is empty. */
    default RowReader read(Name table, List<String> columns) {
        return read(table, columns, "", name -> Value.of(null));
    }

    /** The same, for the rows where a condition holds, unless it is empty. It names columns as {@link Database#quote} does. */
    RowReader read(Name table, List<String> columns, String condition, Variables variables);

    /** Streams a query's rows. */
    RowReader query(Sql query, Variables variables);
}
