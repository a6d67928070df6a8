package io.pumphouse.api.settings;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.LocalFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text of a file that stands in for a setting, such as a script. */
public record TextFile(String text, Location.InText start) {
    private static final int MOST_BYTES = 64 << 20;

    public static TextFile read(FileName name, Variables variables, @Nullable Charset encoding) {
        LocalFile file = name.locate(variables, null);
        Location where = Location.named(file.name());
        Charset charset = requireNonNullElse(encoding, StandardCharsets.UTF_8);
        try {
            if (Files.size(file.path()) > MOST_BYTES) {
                throw new PumphouseException(ErrorCode.LIMIT_EXCEEDED, where, "the file is over 64 MB; split it");
            }
            String text = Files.readString(file.path(), charset);
            return new TextFile(
                    text.startsWith("\uFEFF") ? text.substring(1) : text, new Location.InText(file.name(), 1, 1));
        } catch (NoSuchFileException e) {
            throw new PumphouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    where,
                    "there is no such file; a relative name starts at the package's folder");
        } catch (CharacterCodingException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_ENCODING,
                    where,
                    "the file is not " + charset + " text; give its 'encoding', such as UTF-16 or windows-1252");
        } catch (IOException e) {
            throw PumphouseException.of(e).orAt(where);
        }
    }

    /** The file, unless only a run's values can tell its name. */
    public static Optional<TextFile> readIfFixed(FileName name, @Nullable Charset encoding) {
        Variables none = variable -> {
            throw new PumphouseException(ErrorCode.UNKNOWN_VARIABLE, null, variable);
        };
        try {
            return Optional.of(read(name, none, encoding));
        } catch (PumphouseException e) {
            if (e.code() == ErrorCode.UNKNOWN_VARIABLE) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
