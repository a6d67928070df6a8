package io.pumphouse.engine.model;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.Sha256;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.engine.yaml.YamlParser;
import java.nio.file.Path;

/**
 * One version of a package's text.
 *
 * @param file absolute; relative paths in the package start at its folder
 */
public record PackageSource(Path file, String text, String version) {
    private static final int VERSION_LENGTH = 16;

    public static PackageSource of(Path file, String text) {
        return new PackageSource(file, text, Sha256.of(file + "\n" + text).substring(0, VERSION_LENGTH));
    }

    public static PackageSource read(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        return of(absolute, YamlParser.readText(absolute, shownName(absolute)));
    }

    public Path folder() {
        return requireNonNull(file.getParent());
    }

    public Yaml parse() {
        return YamlParser.parse(text, shownName(file));
    }

    /** The path from the working directory if it lies below it, so that terminals and editors can follow it. */
    public static String shownName(Path absolute) {
        Path here = Path.of("").toAbsolutePath();
        return (absolute.startsWith(here) ? here.relativize(absolute) : absolute).toString();
    }
}
