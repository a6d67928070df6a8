package io.pumphouse.api.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.PumphouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who put a file on this machine. The drop server notes it in an extended attribute, which follows the file's renames. */
public final class Uploader {
    private static final String ATTRIBUTE = "pumphouse.sender";

    private Uploader() {}

    /** Says whether the file system could take the note. */
    public static boolean note(Path file, String sender) {
        try {
            Files.setAttribute(file, "user:" + ATTRIBUTE, sender.getBytes(UTF_8));
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    /** The note if there is one, else the file's owner. Null unless the store is on this machine and has the file. */
    public static @Nullable String of(FileStore store, String path) {
        try {
            if (!(store instanceof LocalFolder folder)) {
                return null;
            }
            Path file = folder.resolve(path).path();
            return noted(file).orElse("file owner " + Files.getOwner(file).getName());
        } catch (IOException | PumphouseException gone) {
            return null;
        }
    }

    private static Optional<String> noted(Path file) {
        try {
            return Optional.of(new String((byte[]) Files.getAttribute(file, "user:" + ATTRIBUTE), UTF_8));
        } catch (IOException | UnsupportedOperationException none) {
            return Optional.empty();
        }
    }
}
