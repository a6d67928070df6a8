package io.pumphouse.migrate.dts;

import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.draft.Naming;
import io.pumphouse.migrate.dts.Columns.Column;
import io.pumphouse.migrate.vb.Host;
import io.pumphouse.migrate.vb.Subtype;
import io.pumphouse.migrate.vb.Untranslatable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one task's scripts reach, gathered as they are translated. */
final class Reach implements Host {
    final Set<Column> written = new LinkedHashSet<>();
    /** The columns of the transformation being translated, among which positions count. */
    Columns own;

    private final Set<String> sets = new LinkedHashSet<>();
    private final Mapping lookups = new Mapping();
    private final Part task;
    private final Columns all;
    private final Conversion conversion;

    Reach(Part task, Conversion conversion) {
        this.task = task;
        this.conversion = conversion;
        all = Columns.of(task.all("Transformations"));
        own = all;
    }

    /** The settings of a {@code script} with this code. */
    Mapping settings(String code) {
        if (code.matches("(?s).*vb\\.(as|c|is)Date.*")) {
            conversion.differs("Its script reads and writes dates as US English does, with the month first.");
        }
        return Mapping.of("sets", sets).put("lookups", lookups).put("run", code);
    }

    @Override
    public Slot source(Object key) {
        Column column = Columns.find((key instanceof Integer ? own : all).sources(), key);
        return new Slot(column.name(), column.subtype());
    }

    @Override
    public Slot destination(Object key, boolean isWritten) {
        String name = Columns.find((key instanceof Integer ? own : all).destinations(), key)
                .name();
        Column column = Columns.find(all.destinations(), name);
        if (isWritten) {
            written.add(column);
        }
        return new Slot(column.name(), column.subtype());
    }

    @Override
    public Slot global(String name) {
        return conversion.globals.read(name);
    }

    @Override
    public Slot assignGlobal(String name, Subtype given) {
        Slot slot = conversion.globals.assign(name, given);
        sets.add(slot.name());
        return slot;
    }

    @Override
    public String lookup(String wanted) {
        List<Part> declared = task.all("Lookups");
        Part lookup = declared.stream()
                .filter(one -> one.name().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new Untranslatable("the export has no lookup '" + wanted + "'; add it"));
        String name = Naming.identifier(lookup.name());
        String query = Sql.named(lookup.text("Query"), position -> "value" + (position + 1));
        boolean changes = query.matches("(?is)(insert|update|delete)\\b.*");
        lookups.put(
                name,
                Mapping.of("connection", conversion.connections.database(lookup, "ConnectionID"))
                        .put("query", query)
                        .put(changes ? "changes" : "first", true));
        conversion.differs("A lookup that finds a lone NULL gives Empty, as one that finds no row does.");
        return name;
    }
}
