package io.pumphouse.app.dropserver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** A failure whose message is meant for the client, so it holds no path of the server's. */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
        super(message);
    }

    static Refusal ofResuming() {
        return new Refusal(
                "Uploads cannot be resumed or appended to, as no part of a file is kept; send the whole file");
    }

    static String explain(Throwable failure) {
        if (failure instanceof Refusal) {
            return requireNonNull(failure.getMessage());
        }
        return failure instanceof NoSuchFileException ? "No such file or folder" : "The server could not do this";
    }
}
