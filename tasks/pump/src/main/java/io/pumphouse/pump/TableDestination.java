package io.pumphouse.pump;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Destination;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.connection.Change;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads a table in the step's transaction. */
final class TableDestination implements Destination.Plan {
    private final Database database;
    private final Name name;
    private final Write.TableOptions options;
    private final RecentCache<List<Object>, ColumnMapping> mappings = new RecentCache<>();

    TableDestination(Database database, Name name, Write.TableOptions options) {
        this.database = database;
        this.name = name;
        this.options = options;
    }

    @Override
    public List<Database> writes() {
        return List.of(database);
    }

    @Override
    public List<Change> changes() {
        return List.of(new Change(database.name(), name.text(), options.mode() == Write.Mode.REPLACE));
    }

    @Override
    public Transform.Operator open(Schema input, StepContext context) {
        DatabaseSession session = context.session(database).orElse(null);
        if (session == null) {
            // An earlier attempt has committed here, so the rows are only counted.
            return new Mapper(input, (batch, output) -> batch);
        }
        Load load = new Load(session, input);
        Table table = options.create() ? session.findTable(name).orElse(null) : session.table(name);
        if (table != null) {
            load.start(table);
        }
        return load;
    }

    /** A table that must be created waits for the first batch, whose cells lead back to their file. */
    private final class Load implements Transform.Operator {
        private final DatabaseSession session;
        private final Schema input;
        private @Nullable TableWriter writer;
        private boolean wroteRows;

        Load(DatabaseSession session, Schema input) {
            this.session = session;
            this.input = input;
        }

        TableWriter start(Table table) {
            ColumnMapping mapping =
                    mappings.get(List.of(input, table), () -> new ColumnMapper(input, table, options).map());
            if (options.mode() == Write.Mode.REPLACE) {
                session.deleteAll(table);
            }
            writer = new TableWriter(mapping, session, table);
            return writer;
        }

        private TableWriter writer(@Nullable Batch first) {
            return writer != null ? writer : start(session.createTable(name, NewTable.columns(input, first)));
        }

        @Override
        public Schema schema() {
            return input;
        }

        @Override
        public void accept(Batch batch, Output output) {
            Batch written = writer(batch).write(batch, output);
            wroteRows |= written.size() > 0;
            output.emit(written);
        }

        @Override
        public void finish(Output output) {
            if (options.mode() == Write.Mode.REPLACE && !wroteRows && !options.allowEmpty()) {
                throw new PumphouseException(
                        ErrorCode.EMPTY_INPUT,
                        null,
                        "there are no rows to replace those of table '" + name
                                + "'; check the input, or say 'allowEmpty: true' to empty the table");
            }
            writer(null).finish();
        }

        @Override
        public void close() {
            if (writer != null) {
                writer.close();
            }
        }
    }
}
