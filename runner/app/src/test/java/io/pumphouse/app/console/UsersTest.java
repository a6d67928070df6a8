package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.app.Project;
import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class UsersTest {
    private final ServedConsole console = ServedConsole.shared();

    @Test
    void aLimitedAdminReachesNobodyBeyondTheLimit() {
        Login limited = console.login(Role.ADMIN, "north", "south");
        Login outsider = console.login(Role.VIEWER, "north", "west");

        limited.post("/api/users", Map.of("name", "everything", "role", "viewer"))
                .assertRefused(403, "only your own");
        limited.call("PUT", "/api/users/" + limited.name(), Map.of("role", "admin"))
                .assertRefused(403, "only your own");
        limited.post("/api/users/admin/password", "").assertRefused(404, "no user");
        limited.post("/api/tokens", Map.of("user", outsider.name())).assertRefused(404, "no user");
        limited.call("DELETE", "/api/users/" + outsider.name(), "").assertRefused(404, "no user");
        limited.post("/api/users", Map.of("name", "northerner", "role", "viewer", "packages", List.of("north")))
                .json();

        assertThat(limited.get("/api/users").json().get("users").findValuesAsString("name"))
                .containsExactlyInAnyOrder(limited.name(), "northerner");
        assertThat(limited.get("/api/tokens").json().findValuesAsString("user")).containsExactly(limited.name());
        assertThat(limited.get("/api/audit").json().get("entries")).isEmpty();
    }

    @Test
    void changesHoldAtOnceAndAreRecordedWithWhoMadeThem() {
        Login admin = console.login(Role.ADMIN);
        Login other = console.login(Role.ADMIN);

        admin.call("PUT", "/api/users/" + other.name(), Map.of("role", "viewer"));
        other.call("DELETE", "/api/users/" + other.name(), "").assertRefused(403, "needs the role admin");
        admin.call("DELETE", "/api/users/" + other.name(), "");
        other.get("/api/session").assertRefused(401, "log in");

        assertThat(admin.get("/api/audit?words=/api/users/" + other.name())
                        .json()
                        .get("entries"))
                .map(entry ->
                        entry.get("user").asString() + " " + entry.get("action").asString() + " "
                                + entry.get("outcome").asString())
                .containsExactly(
                        admin.name() + " Remove a user done",
                        other.name() + " Remove a user refused",
                        admin.name() + " Change a user done");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                                   | not a JSON object
            {"name": "a"                                         | not a JSON object
            {"name": "a"}                                        | 'role' is missing
            {"name": "a", "role": "king"}                        | 'role' has a value of the wrong kind
            {"name": "a", "role": "viewer", "package": "p"}      | 'package' is not known
            {"name": "a", "role": "viewer", "packages": [null]}  | holds a null
            {"name": "a b", "role": "viewer"}                    | cannot name a user
            {"name": "a", "role": "sender"}                      | name exactly one
            {"name": "Admin", "role": "viewer"}                  | already a user
            """, quoteCharacter = '`')
    void saysHowToMendABadUser(String body, String words) {
        console.login(Role.ADMIN).post("/api/users", body).assertRefused(400, words);
    }

    @Test
    void theCommandsTokenWorksOnARunningWorkerUntilItIsRevoked() {
        Project project = console.project();
        assertThat(project.run("users", "add", "probe", "--role", "operator", "--package", "p")
                        .out())
                .contains("has the password");
        JsonNode token =
                project.run("users", "token", "probe", "--life", "1d", "--json").json();
        Login probe = new Login(console, "probe", "", token.get("token").asString());

        assertThat(probe.get("/api/session").json().get("packages")).hasToString("[\"p\"]");
        assertThat(project.run("users", "list").out())
                .containsPattern("probe +operator +p +" + token.get("id").asString());
        project.run("users", "revoke", token.get("id").asString());
        probe.get("/api/session").assertRefused(401, "log in");
        assertThat(console.login(Role.ADMIN)
                        .get("/api/audit?words=probe")
                        .json()
                        .findValuesAsString("action"))
                .containsExactly("Revoke a token", "Issue a token", "Add a user");
    }

    @Test
    void theLastAdminStays(@TempDir Path folder) throws IOException {
        Project project = Project.example(folder);
        project.run("users", "add", "first", "--role", "admin");

        Cli refused = project.run("users", "remove", "first");
        assertThat(refused.exit()).isOne();
        assertThat(refused.err()).contains("the only admin");
        project.run("users", "add", "second", "--role", "admin");
        assertThat(project.run("users", "remove", "first").exit()).isZero();
        assertThat(project.run("users", "password", "first").err()).contains("no user 'first'");
    }
}
