package io.pumphouse.engine.access;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.engine.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Someone who may use the console and the API.
 *
 * @param packages the only packages that they may touch; empty means all
 * @param parameters the values that every upload of a sender is given
 */
public record User(String name, Role role, List<String> packages, Map<String, String> parameters) {
    /** The value of a parameter that the sender gives with each upload. */
    public static final String ASKED = "?";

    public User {
        name = normalName(name);
        packages = packages.stream().distinct().sorted().toList();
        parameters = Map.copyOf(parameters);
        if (!name.matches("[a-z0-9][a-z0-9._@-]{0,63}")) {
            throw refusal(RowErrors.quote(name) + " cannot name a user; use up to 64 letters, digits and . _ @ -");
        }
        if (role == Role.SENDER && packages.size() != 1) {
            throw refusal("a sender uploads to one package; name exactly one");
        }
        if (role != Role.SENDER && !parameters.isEmpty()) {
            throw refusal("only a sender has fixed parameters; leave them out");
        }
    }

    public static String normalName(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    public boolean mayTouch(String packageName) {
        return packages.isEmpty() || packages.contains(packageName);
    }

    public boolean has(Role least) {
        return least.andAbove().contains(role);
    }

    /** Whether the other reaches no package that this user does not. */
    public boolean covers(User other) {
        return packages.isEmpty() || (!other.packages.isEmpty() && packages.containsAll(other.packages));
    }

    public String describe() {
        return name + ": " + role + " of " + (packages.isEmpty() ? "all packages" : String.join(", ", packages))
                + (parameters.isEmpty() ? "" : " with " + Json.of(new TreeMap<>(parameters)));
    }

    private static PumphouseException refusal(String message) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, message);
    }
}
