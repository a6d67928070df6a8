package io.pumphouse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.Location;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.engine.config.Connections;
import io.pumphouse.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    @TempDir
    Path folder;

    private Configuration load(String yaml, String profile, Map<String, String> environment) throws IOException {
        return Configuration.find(Files.writeString(folder.resolve("pumphouse.yaml"), yaml), profile, environment);
    }

    private static ConnectionSettings onlyConnection(Configuration configuration) {
        return configuration.settings().connections().values().iterator().next();
    }

    @Test
    void anEmptyFileGivesTheDefaults() throws IOException {
        Configuration configuration = load("", null, Map.of());

        assertThat(configuration.packages()).isEqualTo(folder.resolve("packages"));
        assertThat(configuration.data()).isEqualTo(folder.resolve("data"));
        assertThat(configuration.settings().broker())
                .isEqualTo(new Settings.Broker(null, "127.0.0.1", 61616, null, null));
        assertThat(configuration.settings().http().port()).isEqualTo(8470);
    }

    @Test
    void theEnvironmentNamesTheFileWhenNoOptionDoes() throws IOException {
        Path file = Files.writeString(folder.resolve("other.yaml"), "data: state");

        assertThat(Configuration.find(null, null, Map.of("PUMPHOUSE_CONFIG", file.toString()))
                        .data())
                .isEqualTo(folder.resolve("state"));
    }

    @Test
    void valuesComeFromTheEnvironmentAndFilesAndAreNotExpandedAgain() throws IOException {
        Files.writeString(folder.resolve("secret"), "p${env:HOST}$1\\\n");
        Configuration configuration = load("""
                broker: { port: "${env:PORT:-7000}" }
                connections:
                  db: { url: "jdbc:postgresql://${env:HOST}/x", user: "$${literal}", password: "${file:secret}" }
                """, null, Map.of("HOST", "db1"));

        assertThat(configuration.settings().broker().port()).isEqualTo(7000);
        assertThat(onlyConnection(configuration).url()).isEqualTo("jdbc:postgresql://db1/x");
        assertThat(onlyConnection(configuration).user()).isEqualTo("${literal}");
        assertThat(onlyConnection(configuration).password()).isEqualTo("p${env:HOST}$1\\");
    }

    @Test
    void aProfileIsLaidOverTheRest() throws IOException {
        String yaml = """
                connections:
                  db: { url: "${env:ONLY_IN_PRODUCTION}", user: etl }
                profiles:
                  test:
                    connections:
                      db: { url: "jdbc:sqlite:test.db" }
                """;
        ConnectionSettings db = onlyConnection(load(yaml, "test", Map.of()));

        assertThat(db.url()).isEqualTo("jdbc:sqlite:test.db");
        assertThat(db.user()).isEqualTo("etl");
        assertThatThrownBy(() -> load(yaml, "tset", Map.of())).hasMessageContaining("did you mean 'test'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            profils: {}                        | :1:1: unknown key 'profils'; did you mean 'profiles'?
            broker: { prot: 1 }                | :1:11: unknown key 'prot'; did you mean 'port'?
            broker: { port: many }             | :1:17: 'many' is not a whole number
            broker: { port: 70000 }            | 70000 is not a port
            broker: { user: etl }              | 'user' and 'password' go together
            data: ${env:NOWHERE}               | :1:7: the environment variable NOWHERE is not set
            data: ${HOME}                      | write ${env:NAME} or ${file:PATH}
            data: ${file:absent}               | the file absent cannot be read
            connections: { db: { user: etl } } | 'url' is missing
            """)
    void aMistakeIsPlacedAndExplained(String yaml, String message) {
        assertThatThrownBy(() -> load(yaml, null, Map.of()))
                .hasMessageContaining("pumphouse.yaml")
                .hasMessageContaining(message);
    }

    @Test
    void aSyntaxErrorDoesNotQuoteItsLine() {
        assertThatThrownBy(() -> load("broker:\n  password: hunter2: x\n", null, Map.of()))
                .hasMessageContaining(":2:")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theStandInWarehouseExistsOnlyWhenNoConnectionDoes() throws IOException {
        Name warehouse = new Name("warehouse", Location.named("test"));
        try (Connections none = new Connections(load("", null, Map.of()));
                Connections some = new Connections(load("connections: { in: 'file:in' }", null, Map.of()))) {
            assertThat(none.get(warehouse, Database.class).name()).isEqualTo("warehouse");
            assertThatThrownBy(() -> some.get(warehouse, Database.class))
                    .hasMessageContaining("no connection 'warehouse'");
        }
    }
}
