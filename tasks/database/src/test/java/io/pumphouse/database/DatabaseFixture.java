package io.pumphouse.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.Database.DatabaseTransaction;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty database, and short ways to use it. */
abstract class DatabaseFixture {
    static final Location HERE = Location.named("test.yaml");
    static final Variables NONE = name -> Value.of(null);
    static final Receipt DONE = new Receipt(true, "done");

    TestDatabase server;
    JdbcDatabase database;

    abstract TestDatabase newDatabase();

    Path configurationFolder() {
        return Path.of(".");
    }

    @BeforeEach
    final void connect() {
        server = newDatabase();
        database = open(server.settings(), configurationFolder());
    }

    @AfterEach
    final void disconnect() {
        // Null if the test was skipped for want of a server.
        if (database != null) {
            database.close();
        }
    }

    final void commit(Consumer<DatabaseSession> work) {
        try (DatabaseTransaction transaction =
                database.begin(key(UUID.randomUUID().toString(), 1))) {
            work.accept(transaction.session());
            transaction.commit(DONE);
        }
    }

    final void load(String table, String[]... rows) {
        commit(session -> write(session, session.table(name(table)), rows));
    }

    final List<List<String>> query(String text) {
        return texts(database.query(sql(text), NONE));
    }

    static void write(DatabaseSession session, Table table, String[]... rows) {
        try (RowWriter writer = session.append(table, table.columns())) {
            writer.write(batch(table, rows));
            writer.finish();
        }
    }

    static Batch batch(Table table, String[]... rows) {
        List<Column> columns = table.columns().stream()
                .map(column -> new Column(column.name(), column.type()))
                .toList();
        List<Vector> vectors = new ArrayList<>();
        for (Column column : columns) {
            int index = vectors.size();
            Vector text = Vector.of(
                    DataType.STRING, Stream.of(rows).map(row -> row[index]).toList());
            RowErrors errors = new RowErrors();
            vectors.add(Conversions.between(DataType.STRING, column.type(), column.name())
                    .apply(text, errors));
            assertThat(errors.list()).isEmpty();
        }
        return Batch.numbered(new Schema(columns), vectors, new Origin("in.csv", null), 2, rows.length);
    }

    static String[][] numbers(int count) {
        return IntStream.range(0, count).mapToObj(i -> new String[] {"" + i}).toArray(String[][]::new);
    }

    static List<List<String>> texts(RowReader reader) {
        List<List<String>> rows = new ArrayList<>();
        try (reader) {
            for (Batch batch = reader.next(row -> {}); batch != null; batch = reader.next(row -> {})) {
                IntStream.range(0, batch.size()).mapToObj(batch::texts).forEach(rows::add);
            }
        }
        return rows;
    }

    static void fails(ErrorCode code, String words, ThrowingCallable work) {
        assertThatThrownBy(work)
                .hasMessageContaining(words)
                .hasMessageNotContaining("secret")
                .isInstanceOfSatisfying(
                        PumphouseException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }

    static JdbcDatabase open(ConnectionSettings settings) {
        return open(settings, Path.of("."));
    }

    static JdbcDatabase open(ConnectionSettings settings, Path base) {
        for (ConnectionType type : ServiceLoader.load(ConnectionType.class)) {
            if (type.prefixes().stream().anyMatch(settings.url()::startsWith)) {
                return (JdbcDatabase) type.create(name("warehouse"), settings, base);
            }
        }
        throw new AssertionError(settings.url());
    }

    static ReceiptKey key(String run, int attempt) {
        return new ReceiptKey(run, "load", "", attempt);
    }

    static Name name(String text) {
        return new Name(text, HERE);
    }

    static Sql sql(String text) {
        return new Sql(text, HERE);
    }
}
