package io.pumphouse.console;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.delivery.TriggerScope.Parameter;
import io.pumphouse.api.delivery.TriggerValues;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.engine.run.Spool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parameters and the file of one request, as they arrive. Closing it removes the file. */
public final class Submission implements AutoCloseable {
    static final long LARGEST_FILE = 10L << 30;
    static final int MOST_PARAMETER_BYTES = 128 << 10;

    private static final int LONGEST_FILE_NAME = 255;

    /** {@code field} is the form field that held it, if any. */
    private record Spooled(Site.Upload upload, @Nullable String field, SeekableByteChannel channel) {}

    private final Supplier<Path> spool;
    private final long largestFile;
    private final Map<String, String> values = new LinkedHashMap<>();
    private @Nullable Spooled file;
    private long fileBytes;

    public Submission(Supplier<Path> spool, long largestFile) {
        this.spool = spool;
        this.largestFile = largestFile;
    }

    public Set<String> names() {
        return Set.copyOf(values.keySet());
    }

    public boolean hasFile() {
        return file != null;
    }

    public void set(String name, String value) {
        if (values.put(name, value) != null) {
            throw givenTwice(name);
        }
    }

    static HttpProblem givenTwice(String name) {
        return HttpProblem.badMessage(RowErrors.quote(name) + " is given twice; give it once");
    }

    static void checkParameterBytes(long count) {
        if (count > MOST_PARAMETER_BYTES) {
            throw HttpProblem.tooLarge("the parameters are over " + (MOST_PARAMETER_BYTES >> 10)
                    + " KiB; to send a file, name it with ?fileName=NAME or use curl -F file=@NAME");
        }
    }

    void checkFileBytes(long count) {
        if (count > largestFile) {
            throw HttpProblem.tooLarge("the upload is over " + largestFile + " bytes; split it, or use a drop trigger");
        }
    }

    void startFile(String sentName, @Nullable String field) throws IOException {
        if (file != null) {
            throw HttpProblem.badMessage("the request holds more than one file; send each in a request of its own");
        }
        String name = withoutFolders(sentName);
        Path path = spool.get();
        file = new Spooled(
                new Site.Upload(path, name),
                field,
                Files.newByteChannel(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    void appendToFile(ByteBuffer bytes) throws IOException {
        fileBytes += bytes.remaining();
        checkFileBytes(fileBytes);
        while (bytes.hasRemaining()) {
            requireNonNull(file).channel().write(bytes);
        }
    }

    /** The message to post, if what came suits the package. */
    public Site.Message finish(List<Parameter> parameters, @Nullable String loadKey) throws IOException {
        Map<String, String> filled = new LinkedHashMap<>(values);
        if (file != null) {
            file.channel().close();
            filled.put(parameterFor(file, parameters), file.upload().name());
        }
        TriggerValues.check(
                parameters,
                filled,
                missing -> missing.isFile()
                        ? "send the file as a form field, or as the body with ?fileName=NAME"
                        : "add ?" + missing.name() + "=VALUE, or put it in the JSON body or the form");
        return new Site.Message(values, file == null ? null : file.upload(), loadKey);
    }

    /** A message's file fills the only file parameter that is unset or, of several, the only required one. */
    private String parameterFor(Spooled spooled, List<Parameter> parameters) {
        List<Parameter> files = parameters.stream().filter(Parameter::isFile).toList();
        List<Parameter> open = new ArrayList<>(files);
        open.removeIf(parameter -> values.containsKey(parameter.name()));
        if (open.size() > 1) {
            open.removeIf(parameter -> !parameter.isRequired());
        }
        if (open.size() != 1) {
            throw HttpProblem.badMessage(
                    files.isEmpty()
                            ? "the package takes no file; send only parameters, or give it one of type 'file'"
                            : "it is not clear which parameter the file is for; leave exactly one of type 'file' unset");
        }
        String name = open.get(0).name();
        if (!name.equals(spooled.field())
                && files.stream().anyMatch(other -> other.name().equals(spooled.field()))) {
            throw HttpProblem.badMessage("the file was sent as '" + spooled.field() + "' but would fill '" + name
                    + "'; send it as '" + name + "', or give '" + name + "' a path");
        }
        return name;
    }

    private static String withoutFolders(String sent) {
        String name = sent.substring(Math.max(sent.lastIndexOf('/'), sent.lastIndexOf('\\')) + 1);
        if (name.replace(".", "").isBlank()
                || name.length() > LONGEST_FILE_NAME
                || name.chars().anyMatch(Character::isISOControl)) {
            throw HttpProblem.badMessage(RowErrors.quote(sent) + " cannot name a file; give up to " + LONGEST_FILE_NAME
                    + " printable characters, such as sales.csv");
        }
        return name;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            try {
                file.channel().close();
            } finally {
                Spool.remove(file.upload().path());
            }
        }
    }
}
