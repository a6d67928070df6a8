package io.pumphouse.pump;

import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Schema;
import java.util.List;

/**
 * Which input column fills each table column.
 *
 * @param sources for each of {@code targets}, its place in {@code input}
 * @param stored the targets with the types that they are sent as
 * @param mustBeEmpty the places of input columns with no name, such as a trailing delimiter makes
 */
record ColumnMapping(
        Schema input,
        List<Table.TableColumn> targets,
        List<Integer> sources,
        Schema stored,
        List<Integer> mustBeEmpty) {}
