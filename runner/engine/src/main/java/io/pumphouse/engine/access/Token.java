package io.pumphouse.engine.access;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is known of a secret that stands for a user: a program's token or a browser's session. */
public record Token(
        String id,
        String user,
        boolean session,
        String label,
        Instant created,
        @Nullable Instant expires) {
    public String describe() {
        return id + " of " + user + (label.isEmpty() ? "" : ", " + label);
    }
}
