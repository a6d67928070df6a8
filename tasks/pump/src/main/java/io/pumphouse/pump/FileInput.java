package io.pumphouse.pump;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Source;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Structure;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.settings.FileName;
import io.pumphouse.api.settings.Name;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a file, and opens it with the format that its content calls for. */
final class FileInput implements Source.Plan {
    private final FileName name;
    private final @Nullable FileStore store;
    private final List<FileFormat> formats;
    private final @Nullable FileFormat chosen;
    private final ReadOptions options;

    FileInput(Read.Settings settings, Scope scope, List<String> expectedColumns) {
        name = requireNonNull(settings.file());
        store = SettingChecks.store(settings.connection(), scope);
        formats = scope.formats();
        chosen = settings.format() == null ? null : named(settings.format(), formats);
        options = new ReadOptions(settings.layout(), Structure.AUTOMATIC, List.copyOf(expectedColumns));
    }

    private static FileFormat named(Name name, List<FileFormat> formats) {
        for (FileFormat format : formats) {
            if (format.name().equalsIgnoreCase(name.text())) {
                return format;
            }
        }
        throw new PumphouseException(
                ErrorCode.BAD_SETTING,
                name.location(),
                "no format '" + name + "'; " + Names.suggest(name.text(), names(formats)));
    }

    private static List<String> names(List<FileFormat> formats) {
        return formats.stream().map(FileFormat::name).toList();
    }

    @Override
    public RowReader open(StepContext context) {
        LocalFile file = name.locate(context.variables(), store);
        byte[] head = head(file);
        return (chosen == null ? recognise(file, head) : chosen).read(file, options);
    }

    private static byte[] head(LocalFile file) {
        Path path = file.path();
        // Opening a pipe or a device could wait for ever.
        if (!Files.isRegularFile(path) && Files.exists(path)) {
            String problem = Files.isDirectory(path) ? "this is a folder" : "this is not an ordinary file";
            throw failure(ErrorCode.UNREADABLE_FILE, file, problem + "; name a file");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes(FileFormat.HEAD_BYTES);
        } catch (NoSuchFileException missing) {
            throw failure(ErrorCode.FILE_NOT_FOUND, file, "there is no such file; check its name and folder");
        } catch (AccessDeniedException denied) {
            throw failure(ErrorCode.UNREADABLE_FILE, file, "permission is denied; let this user read the file");
        } catch (FileSystemException refused) {
            String problem = "the file cannot be opened (" + refused.getReason() + "); check its name and folder";
            throw failure(ErrorCode.UNREADABLE_FILE, file, problem);
        } catch (IOException broken) {
            throw PumphouseException.of(broken).orAt(Location.named(file.name()));
        }
    }

    private FileFormat recognise(LocalFile file, byte[] head) {
        FileFormat possible = null;
        for (FileFormat format : formats) {
            FileFormat.Match match = format.recognises(head);
            if (match == FileFormat.Match.CERTAIN) {
                return format;
            }
            if (match == FileFormat.Match.POSSIBLE && possible == null) {
                possible = format;
            }
        }
        if (possible == null) {
            String mend = "save it as one of " + Names.list(names(formats)) + ", or give 'format'";
            throw failure(ErrorCode.UNREADABLE_FILE, file, "the file is in no known format; " + mend);
        }
        return possible;
    }

    private static PumphouseException failure(ErrorCode code, LocalFile file, String problem) {
        return new PumphouseException(code, Location.named(file.name()), problem);
    }
}
