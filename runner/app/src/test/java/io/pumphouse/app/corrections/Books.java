package io.pumphouse.app.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.app.Workshop;
import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestMariaDb;
import io.pumphouse.testkit.TestPostgres;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A project on one make of database, and short ways to load it and to correct it. */
record Books(Workshop shop) {
    static Books on(String database, Path folder) {
        return new Books(
                switch (database) {
                    case "postgres" -> Workshop.on(TestPostgres.shared().newDatabase(), folder);
                    case "mariadb" -> Workshop.on(TestMariaDb.newDatabase(), folder);
                    case "duckdb" -> Workshop.on(TestDatabase.duckDb(folder.resolve("warehouse.duckdb")), folder);
                    default -> Workshop.sqlite(folder);
                });
    }

    void sql(String... statements) {
        Stream.of(statements).forEach(shop.database()::execute);
    }

    List<String> lines(String query) {
        return shop.lines(query);
    }

    /** Loads a file, whose lines are given with spaces between, and returns the run's id. */
    String load(String lines, String write) {
        shop.beside("in.csv", lines.replace(' ', '\n') + "\n");
        return run("steps:\n" + flow(write));
    }

    static String flow(String write) {
        return "  - { name: load, flow: [read: in.csv, write: { connection: warehouse, " + write + " }] }\n";
    }

    String run(String body) {
        return succeeded(shop.run(body)).get("run").asString();
    }

    /** Returns the command's JSON document. */
    JsonNode does(Object... command) {
        return succeeded(command(command));
    }

    /** Returns all that the command said. */
    String refuses(Object... command) {
        Cli result = command(command);
        assertThat(result.exit()).as(result.out() + result.err()).isOne();
        return result.out() + result.err();
    }

    private Cli command(Object... command) {
        return shop.project()
                .run(Stream.concat(Stream.of(command), Stream.of("--json")).toArray());
    }

    private static JsonNode succeeded(Cli result) {
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        return result.json();
    }
}
