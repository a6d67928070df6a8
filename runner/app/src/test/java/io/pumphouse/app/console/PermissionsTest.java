package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Tries every endpoint that the API's description lists. */
class PermissionsTest {
    private static final Map<Role, Login> LOGINS = new EnumMap<>(Role.class);
    private static ServedConsole console;
    private static Login limitedAdmin;
    private static JsonNode description;

    record Operation(String method, String path, JsonNode declared) {
        boolean admits(Role role) {
            return declared.get("x-roles")
                    .valueStream()
                    .anyMatch(name -> name.asString().equals(role.toString()));
        }

        String target() {
            return path.replaceAll("\\{\\w+}", "nothing");
        }

        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    @BeforeAll
    static void logIn() {
        console = ServedConsole.shared();
        for (Role role : Role.values()) {
            LOGINS.put(role, role == Role.SENDER ? console.login(role, "monthly-expenses") : console.login(role));
        }
        limitedAdmin = console.login(Role.ADMIN, "elsewhere");
        description = LOGINS.get(Role.VIEWER).get("/api/openapi.json").json();
    }

    static List<Operation> operations() {
        List<Operation> operations = new ArrayList<>();
        description
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry(
                        (method, declared) -> operations.add(new Operation(method.toUpperCase(), path, declared))));
        return operations;
    }

    @ParameterizedTest
    @MethodSource("operations")
    void isRefusedWithoutALoginAndToEveryOtherRole(Operation operation) {
        Login.send(Login.request(console.url(operation.target()), operation.method(), ""))
                .assertRefused(401, "log in");
        new Login(console, "", "", "ph_wrong")
                .call(operation.method(), operation.target(), "")
                .assertRefused(401, "log in");
        LOGINS.forEach((role, login) -> {
            if (!operation.admits(role)) {
                login.call(operation.method(), operation.target(), "")
                        .assertRefused(403, operation.declared().has("security") ? "http.token" : "needs the role");
            } else if (operation.method().equals("GET")) {
                Login.Answer answer = login.get(operation.target());
                assertThat(answer.status()).as("%s: %s", role, answer.text()).isNotIn(401, 403, 500);
            }
        });
        if (operation.declared().path("x-packages").asString().equals("all")) {
            limitedAdmin.call(operation.method(), operation.target(), "").assertRefused(403, "beyond your packages");
        }
    }

    @Test
    void aSenderReachesOnlyItsOwnAndAViewerChangesNothing() {
        assertThat(operations())
                .filteredOn(operation -> operation.admits(Role.SENDER))
                .isNotEmpty()
                .allMatch(operation -> operation.path().matches("/api/(session|sender).*"));
        assertThat(operations())
                .filteredOn(operation -> operation.admits(Role.VIEWER)
                        && operation.declared().get("x-audited").asBoolean())
                .allMatch(operation -> operation.path().startsWith("/api/session"));
    }

    @Test
    void theTriggersTokenOpensNothingElse() throws IOException {
        String token = Files.readString(console.project().folder().resolve("data/http-token"))
                .strip();
        for (Operation operation : operations()) {
            Login.Answer answer = new Login(console, "", "", token).call(operation.method(), operation.target(), "");
            assertThat(answer.status())
                    .as("%s", operation)
                    .isEqualTo(operation.declared().has("security") ? 404 : 401);
        }
    }

    @Test
    void theDescriptionFollowsTheRecords() {
        assertThat(description.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(reference -> description.at(reference.substring(1)).isObject());
        assertThat(description.at("/components/schemas/NewToken/required")).hasToString("[\"user\"]");
        assertThat(description
                        .at("/components/schemas/Grant/properties/role/enum/0")
                        .asString())
                .isEqualTo("sender");
    }
}
