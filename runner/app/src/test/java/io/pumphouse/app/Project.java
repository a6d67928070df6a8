package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The example project in a folder of a test's own, on free ports. */
public record Project(Path folder) {
    public static Project example(Path folder) throws IOException {
        ExampleProject.writeTo(folder);
        Project project = new Project(folder);
        Files.writeString(
                project.configuration(), "broker: { port: 0 }\nhttp: { port: 0 }\n", StandardOpenOption.APPEND);
        return project;
    }

    public Path configuration() {
        return folder.resolve(ExampleProject.CONFIGURATION);
    }

    public Path write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        return Files.writeString(folder.resolve(file), text);
    }

    public Cli run(Object... arguments) {
        return Cli.run(Stream.concat(Arrays.stream(arguments), Stream.of("--config", configuration()))
                .toArray());
    }

    /** The first value of each row of a query on the warehouse. */
    public List<String> column(String query) {
        Cli result = run("sql", "warehouse", query, "--json");
        assertThat(result.exit()).as(result.err()).isZero();
        return result.json()
                .get("rows")
                .valueStream()
                .map(row -> row.get(0).asString())
                .toList();
    }
}
