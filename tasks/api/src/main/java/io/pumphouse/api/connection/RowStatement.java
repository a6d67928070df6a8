package io.pumphouse.api.connection;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.settings.Sql;

/** SQL to run for one row of a batch, with that row's values. */
public record RowStatement(int row, Location place, Sql sql, Variables values) {}
