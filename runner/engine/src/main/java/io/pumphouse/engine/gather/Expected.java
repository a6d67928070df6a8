package io.pumphouse.engine.gather;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import java.util.List;
import java.util.stream.Stream;

/** Who must send. */
@FunctionalInterface
interface Expected {
    List<String> in(String period);

    static Expected of(GatherTrigger.Expect settings, Periods periods, TriggerScope scope) {
        Name connection = settings.connection();
        Sql query = settings.query();
        if (connection == null && query == null && !settings.senders().isEmpty()) {
            return period -> settings.senders();
        }
        if (connection == null || query == null || !settings.senders().isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    "'expect' must say who sends; give a list such as [sales, hr], or a 'connection' with a 'query'");
        }
        Database database = scope.connection(connection, Database.class);
        for (String bound : database.parametersOf(query)) {
            if (!bound.equals(periods.name())) {
                throw new PumphouseException(
                        ErrorCode.UNKNOWN_VARIABLE,
                        query.location(),
                        "no variable '" + bound + "'; this query can bind only :" + periods.name());
            }
        }
        return period -> {
            try (RowReader rows = database.query(query, name -> periods.valueOf(period))) {
                return Rowset.read(rows).rows().stream()
                        .flatMap(row -> Stream.ofNullable(row.get(0).text()))
                        .toList();
            }
        };
    }
}
