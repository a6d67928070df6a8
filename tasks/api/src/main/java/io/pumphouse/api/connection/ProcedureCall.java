package io.pumphouse.api.connection;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Sql;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call of a stored procedure or function.
 *
 * @param invocation its name and arguments, as in {@code archive(:before, :moved)}
 * @param results the type of each variable that takes a result
 * @param outOnly those of the bound variables whose values do not go in
 * @param returns the variable that takes the return value
 */
public record ProcedureCall(
        Sql invocation,
        Map<String, DataType> results,
        Set<String> outOnly,
        @Nullable String returns) {}
