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
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every database does alike. */
abstract class DatabaseContract {
    static final Location HERE = Location.named("test.yaml");
    static final Variables NONE = name -> Value.of(null);
    static final Receipt DONE = new Receipt(true, "done");

    TestDatabase server;
    JdbcDatabase database;

    abstract TestDatabase newDatabase();

    @BeforeEach
    final void connect() {
        server = newDatabase();
        database = open(server.settings());
    }

    @AfterEach
    final void disconnect() {
        // Null if the test was skipped for want of a server.
        if (database != null) {
            database.close();
        }
    }

    @Test
    final void everyTypeReadsBackAsItWasWritten() {
        Map<String, List<String>> samples = new LinkedHashMap<>();
        samples.put("string", List.of("café \\.\n\t😀", "007"));
        samples.put("string(3)", List.of("ééé", ""));
        samples.put("boolean", List.of("true", "false"));
        samples.put("int", List.of("-2147483648", "2147483647"));
        samples.put("long", List.of("-9223372036854775808", "9007199254740993"));
        samples.put("double", List.of("0.1", "-3"));
        samples.put("decimal(30,4)", List.of("12345678901234567.8901", "-0.0100"));
        samples.put("decimal", List.of("1.5", "100000"));
        samples.put("date", List.of("0001-01-01", "9999-12-31"));
        samples.put("time", List.of("00:00:00", "23:59:59.999999"));
        samples.put("timestamp(3)", List.of("2024-03-31T02:30:00", "1969-12-31T23:59:59.999"));
        samples.put("timestamptz", List.of("2024-03-31T02:30:00Z", "1500-01-01T00:00:00.5Z"));
        samples.put("uuid", List.of("123e4567-e89b-12d3-a456-426614174000", "00000000-0000-0000-0000-000000000000"));
        samples.put("binary", List.of("00ff5c", "01"));
        Schema schema = new Schema(samples.keySet().stream()
                .map(type -> new Column("a \"" + type, DataType.parse(type)))
                .toList());
        String[][] rows = new String[3][];
        rows[0] = samples.values().stream().map(values -> values.get(0)).toArray(String[]::new);
        rows[1] = samples.values().stream().map(values -> values.get(1)).toArray(String[]::new);
        rows[2] = new String[samples.size()];
        String table = "\"odd.name?\"";
        commit(session -> write(session, session.createTable(name(table), schema), rows));

        List<List<String>> expected = Stream.of(rows).map(Arrays::asList).toList();
        assertThat(database.describe(name(table))).isEqualTo(schema);
        assertThat(texts(database.read(name(table), List.of()))).isEqualTo(expected);
        assertThat(texts(database.query(sql("select * from " + table + " where :none is null"), NONE)))
                .isEqualTo(expected);
    }

    @Test
    final void closingRollsBackRowsAlreadySent() {
        server.execute("create table t (a int)");
        for (boolean finish : List.of(true, false)) {
            try (DatabaseTransaction transaction = database.begin(key("run", 1))) {
                Table table = transaction.session().table(name("t"));
                RowWriter writer = transaction.session().append(table, table.columns());
                writer.write(batch(table, numbers(20_000)));
                if (finish) {
                    writer.finish();
                }
            }
        }
        load("t", new String[] {"7"});
        assertThat(server.column("select a from t")).containsExactly("7");
    }

    @Test
    final void rivalsCreateAndLoadOnceAndAdoptTheOutcome() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        Callable<Receipt> attempt = () -> {
            try (DatabaseTransaction transaction = database.begin(key("same", 1))) {
                if (transaction.earlier().isPresent()) {
                    return transaction.earlier().get();
                }
                DatabaseSession session = transaction.session();
                write(
                        session,
                        session.createTable(name("Made"), Schema.of(new Column("Qty", DataType.INT))),
                        numbers(1));
                transaction.commit(DONE);
                return DONE;
            }
        };
        for (Future<Receipt> outcome : threads.invokeAll(Collections.nCopies(6, attempt))) {
            assertThat(outcome.get()).isEqualTo(DONE);
        }
        threads.shutdown();
        assertThat(server.column("select qty from made")).containsExactly("0");
    }

    @Test
    final void onlyALaterAttemptReplacesAFailedReceipt() {
        Receipt failed = new Receipt(false, "bad row");
        assertThat(settle(1, failed)).isEmpty();
        assertThat(settle(1, DONE)).contains(failed);
        assertThat(settle(2, DONE)).isEmpty();
        assertThat(settle(3, failed)).contains(DONE);
        server.execute("drop table pumphouse_receipts");
        assertThat(settle(1, DONE)).isEmpty();
    }

    @Test
    final void cannotCommitAfterAFailedStatement() {
        server.execute("create table t (a int)");
        try (DatabaseTransaction transaction = database.begin(key("run", 1))) {
            fails(
                    ErrorCode.SQL_FAILED,
                    "statement 2",
                    () -> transaction.session().execute(sql("insert into t values (1); nonsense"), NONE));
            fails(ErrorCode.SQL_FAILED, "nonsense", () -> transaction.commit(DONE));
        }
        assertThat(server.rows("select a from t")).isEmpty();
        assertThat(server.rows("select 1 from pumphouse_receipts")).isEmpty();
    }

    @Test
    final void noticesAChangedOrDroppedTable() {
        server.execute("create table t (a bigint)");
        for (int i = 0; i < 7; i++) {
            load("T", numbers(1));
        }
        server.execute("alter table t add b double precision; alter table t drop a");
        load("T", new String[] {"1.5"});
        assertThat(server.column("select b from t where b is not null")).containsExactly("1.5");
        server.execute("alter table t rename to tt");
        fails(ErrorCode.UNKNOWN_TABLE, "did you mean 'tt'?", () -> load("T", numbers(1)));
    }

    @Test
    final void namesTheRefusedRow() {
        server.execute("create table t (a int unique); insert into t values (4321)");
        fails(ErrorCode.ROW_REFUSED, "in.csv, row 4323", () -> load("t", numbers(9000)));
        assertThat(server.column("select count(*) from t")).containsExactly("1");
    }

    @Test
    final void writersAndStatementsTakeTurns() {
        server.execute("create table parent (a int primary key); create table child (a int references parent)");
        commit(session -> {
            Table parent = session.table(name("parent"));
            Table child = session.table(name("child"));
            RowWriter parents = session.append(parent, parent.columns());
            RowWriter children = session.append(child, child.columns());
            parents.write(batch(parent, numbers(3)));
            children.write(batch(child, numbers(3)));
            assertThat(session.execute(
                            sql(
                                    "delete from child where a = 0; create table x (a int); update child set a = a returning a"),
                            NONE))
                    .isEqualTo(3);
            children.write(batch(child, numbers(1)));
            parents.finish();
            children.finish();
        });
        assertThat(server.column("select a from child order by a")).containsExactly("0", "1", "2");
        fails(ErrorCode.ROW_REFUSED, "in.csv, row 2", () -> load("child", new String[] {"9"}));
        commit(session -> session.deleteAll(session.table(name("child"))));
        assertThat(server.rows("select a from child")).isEmpty();
    }

    @Test
    final void aQueryCannotWriteAndMayBeLeftEarly() {
        server.execute("create table t (a int)");
        load("t", numbers(5000));
        fails(ErrorCode.SQL_FAILED, "read", () -> texts(database.query(sql("delete from t returning a"), NONE)));
        try (RowReader reader = database.read(name("t"), List.of("a"))) {
            assertThat(reader.next(row -> {}).size()).isEqualTo(Batch.TARGET_ROWS);
        }
        assertThat(texts(database.read(name("t"), List.of()))).hasSize(5000);
    }

    @Test
    final void runsAnOperatorsStatements() {
        List<List<String>> shown = new ArrayList<>();
        Sql script = sql("create table t (a text); insert into t values (:load.note), (':not'); select a from t");
        assertThat(database.executeDirectly(script, name -> Value.of("'; --"), rows -> shown.addAll(texts(rows))))
                .isEqualTo(2);
        assertThat(shown).containsExactly(List.of("'; --"), List.of(":not"));
        assertThat(database.executeDirectly(sql("vacuum"), NONE, rows -> {})).isZero();
        assertThat(server.rows("select a from t")).isEqualTo(shown);
    }

    @Test
    final void listsTablesAndViewsButNotItsOwn() {
        server.execute("create table t (a int); create view v as select a from t");
        load("t", numbers(1));

        assertThat(database.tables())
                .extracting(table -> table.name().toLowerCase(Locale.ROOT) + " " + table.kind())
                .containsExactly("t TABLE", "v VIEW");
        assertThat(database.describe(name(database.tables().get(0).spelling())).size())
                .isEqualTo(1);
    }

    @Test
    final void aStagingTableLastsForItsTransaction() {
        server.execute("create table t (a int); create table old (a int)");
        for (int i = 0; i < 2; i++) {
            commit(session -> {
                Table staging = session.createStaging(Schema.of(new Column("Odd One", DataType.INT)));
                write(session, staging, numbers(2));
                String fill = "insert into t select " + database.quote("Odd One") + " from " + session.sqlName(staging);
                session.execute(sql(fill), NONE);
            });
        }
        commit(session -> session.dropTable(session.table(name("old"))));

        assertThat(server.column("select a from t order by a")).containsExactly("0", "0", "1", "1");
        assertThat(database.tables()).hasSize(1);
    }

    private Optional<Receipt> settle(int attempt, Receipt receipt) {
        try (DatabaseTransaction transaction = database.begin(key("run", attempt))) {
            if (transaction.earlier().isEmpty()) {
                transaction.commit(receipt);
            }
            return transaction.earlier();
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
        for (ConnectionType type : ServiceLoader.load(ConnectionType.class)) {
            if (type.prefixes().stream().anyMatch(settings.url()::startsWith)) {
                return (JdbcDatabase) type.create(name("warehouse"), settings, Path.of("."));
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
