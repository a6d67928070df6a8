package io.pumphouse.database.plain;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Name;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The jars in {@code drivers}, beside the configuration. They see the JDK and each other, and none of our libraries. */
final class DriversFolder {
    private final Path folder;
    private final URL[] jars;
    private @Nullable Driver driver;

    private DriversFolder(Path folder, URL[] jars) {
        this.folder = folder;
        this.jars = jars;
    }

    static DriversFolder of(Name connection, Path base) {
        Path folder = base.resolve("drivers").toAbsolutePath().normalize();
        List<URL> jars = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
                for (Path jar : files) {
                    jars.add(jar.toUri().toURL());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (jars.isEmpty()) {
            throw new PumphouseException(ErrorCode.BAD_SETTING, connection.location(), noDriver(folder));
        }
        jars.sort(Comparator.comparing(URL::toString));
        return new DriversFolder(folder, jars.toArray(new URL[0]));
    }

    synchronized Driver driverFor(String url) throws SQLException {
        if (driver != null) {
            return driver;
        }
        try {
            ClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
            for (Driver candidate : ServiceLoader.load(Driver.class, loader)) {
                if (candidate.acceptsURL(url)) {
                    driver = candidate;
                    return candidate;
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new SQLException("a driver in " + folder + " cannot be loaded: " + e.getMessage(), "28000", e);
        }
        throw new SQLException(noDriver(folder), "28000");
    }

    private static String noDriver(Path folder) {
        return "no driver takes this url; start it with jdbc:postgresql:, jdbc:sqlite:, jdbc:mariadb:, jdbc:mysql:,"
                + " jdbc:duckdb: or jdbc:sqlserver:, or put the jar of its JDBC driver in " + folder;
    }
}
