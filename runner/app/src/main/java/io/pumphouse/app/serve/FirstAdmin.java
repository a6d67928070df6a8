package io.pumphouse.app.serve;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.access.Accounts;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.User;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The login that an installation starts with. */
final class FirstAdmin {
    private static final String NAME = "admin";

    private FirstAdmin() {}

    /** Adds it if there is no admin, and says whether its password is now in the file. */
    static boolean create(Accounts accounts, Path file) {
        if (accounts.users().stream()
                .anyMatch(user -> user.role() == Role.ADMIN || user.name().equals(NAME))) {
            return false;
        }
        Accounts.Password password = Accounts.Password.generated();
        // The file comes first, so that a crash cannot leave an admin whose password is lost.
        PrivateFiles.write(file, password.text());
        try {
            accounts.add(new User(NAME, Role.ADMIN, List.of(), Map.of()), password);
            return true;
        } catch (PumphouseException e) {
            if (accounts.find(NAME).isEmpty()) {
                throw e;
            }
            PrivateFiles.write(file, "Another worker made the admin, and has the password.");
            return false;
        }
    }
}
