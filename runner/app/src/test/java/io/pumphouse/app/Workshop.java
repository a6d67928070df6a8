package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A project in a test's folder whose {@code warehouse} is a given database, for trying packages in this process. */
public record Workshop(Project project, TestDatabase database) {
    public static Workshop sqlite(Path folder) {
        return on(TestDatabase.sqlite(folder.resolve("warehouse.db")), folder);
    }

    public static Workshop on(TestDatabase database, Path folder) {
        Workshop workshop = new Workshop(new Project(folder), database);
        String login = database.user().isEmpty()
                ? ""
                : ", user: '" + database.user() + "', password: '" + database.password() + "'";
        workshop.write(
                ExampleProject.CONFIGURATION,
                "connections:\n  warehouse: { url: '" + database.url() + "'" + login + " }\n");
        return workshop;
    }

    /** Writes a file beside the package. */
    public void beside(String name, String text) {
        write("packages/" + name, text);
    }

    /** Runs a package, given less its name. That comes last, so that lines count as they do in the text. */
    public Cli run(String body) {
        return command("run", body);
    }

    public Cli command(String command, String body, String... options) {
        beside("trial.yaml", body + "name: trial\n");
        return project.run(Stream.concat(Stream.of(command, "trial", "--json"), Stream.of(options))
                .toArray());
    }

    /** Returns the steps of the run's summary. */
    public JsonNode succeeds(String body) {
        Cli result = run(body);
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        return result.json().get("steps");
    }

    /** Returns all that the command said. */
    public String fails(String body) {
        Cli result = run(body);
        assertThat(result.exit()).as(result.out() + result.err()).isNotZero();
        return result.out() + result.err();
    }

    /** A query's rows, each with bars between its values. */
    public List<String> lines(String query) {
        return database.rows(query).stream().map(row -> String.join("|", row)).toList();
    }

    private void write(String file, String text) {
        try {
            project.write(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
