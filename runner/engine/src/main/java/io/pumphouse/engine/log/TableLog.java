package io.pumphouse.engine.log;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Name;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A log in a database, written by the same bulk path as any load. */
public final class TableLog implements LogProvider<TableLog.Settings> {
    @Doc("Adds a row to a table for each event. The table is created if there is none. Its rows commit on their own, so"
            + " they stay when a step rolls back.")
    @Example("""
            logs:
              - table: { connection: warehouse, table: run_log }
            """)
    public record Settings(
            @Doc("The database.") Name connection,

            @Doc("The table. A column that it lacks is left out.") @Default("pumphouse_log")
            Name table) {}

    @Override
    public String name() {
        return "table";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Log prepare(Settings settings, Surroundings surroundings) {
        Database database = surroundings.connection(settings.connection(), Database.class);
        return entries -> {
            String key = "log-" + UUID.randomUUID();
            try (Database.DatabaseTransaction transaction = database.begin(new ReceiptKey(key, "log", "", 1))) {
                append(batch(entries), transaction.session(), settings.table());
                transaction.commit(new Receipt(true, ""));
            }
            database.forget(List.of(key));
        };
    }

    private static Batch batch(List<LogEntry> entries) {
        List<Column> columns = new ArrayList<>();
        List<Vector> vectors = new ArrayList<>();
        BiConsumer<Column, Function<LogEntry, @Nullable Object>> add = (column, value) -> {
            columns.add(new Column(column.name().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT), column.type()));
            vectors.add(Vector.of(column.type(), entries.stream().map(value).toList()));
        };
        add.accept(
                new Column("loggedAt", DataType.TIMESTAMPTZ),
                entry -> entry.time().truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC));
        add.accept(new Column("level", DataType.STRING), entry -> entry.level().name());
        add.accept(new Column("event", DataType.STRING), LogEntry::event);
        LogEntry.DETAILS
                .columns()
                .forEach(detail -> add.accept(detail, entry -> entry.details().get(detail.name())));
        add.accept(
                new Column("message", DataType.STRING), entry -> entry.message().replace('\0', '\uFFFD'));
        return Batch.numbered(new Schema(columns), vectors, new Origin("the log", null), 1, entries.size());
    }

    private static void append(Batch entries, DatabaseSession session, Name name) {
        Table table = session.findTable(name).orElseGet(() -> session.createTable(name, entries.schema()));
        List<Table.TableColumn> targets = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        List<Vector> vectors = new ArrayList<>();
        RowErrors errors = new RowErrors();
        for (Table.TableColumn target : table.columns()) {
            entries.schema().find(new Name(target.name(), name.location())).ifPresent(index -> {
                Vector values = entries.vector(index);
                Vector converted = Conversions.between(values.type(), target.type(), target.name())
                        .apply(values, errors);
                targets.add(target);
                columns.add(new Column(target.name(), converted.type()));
                vectors.add(converted);
            });
        }
        if (!errors.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.BAD_VALUE, name.location(), errors.list().get(0).problem());
        }
        try (RowWriter writer = session.append(table, targets)) {
            writer.write(entries.with(new Schema(columns), vectors));
            writer.finish();
        }
    }
}
