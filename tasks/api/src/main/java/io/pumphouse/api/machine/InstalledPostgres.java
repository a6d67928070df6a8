package io.pumphouse.api.machine;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL from this machine's binaries, with its data in a temporary folder. */
public final class InstalledPostgres implements PostgresServer {
    private static final String SETTINGS = """
            listen_addresses = '127.0.0.1'
            unix_socket_directories = ''
            max_connections = 200
            shared_buffers = 32MB
            fsync = off
            full_page_writes = off
            """;

    private final Path binaries;
    private final Path folder;
    private final List<String> asOwner;

    public InstalledPostgres(Path binaries, int port, String password) {
        this.binaries = binaries;
        try {
            folder = Files.createTempDirectory("pumphouse-postgres");
            asOwner = System.getProperty("user.name").equals("root") ? handOver(folder) : List.of();
            Files.writeString(folder.resolve("password"), password);
            control("initdb", "-U", USER, "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-locale", "-N");
            Files.writeString(folder.resolve("data/postgresql.auto.conf"), SETTINGS + "port = " + port + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Optional<Path> findBinaries() {
        Stream<Path> configured = Machine.path().flatMap(InstalledPostgres::withConfigured);
        Stream<Path> debian = Stream.of(requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]))
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin"));
        return Stream.concat(configured, debian)
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")) && Files.isExecutable(bin.resolve("pg_ctl")))
                .findFirst();
    }

    /** A folder on the PATH, and the one that its pg_config names if it has a working one. */
    private static Stream<Path> withConfigured(Path bin) {
        Path config = bin.resolve("pg_config");
        if (!Files.isExecutable(config)) {
            return Stream.of(bin);
        }
        Machine.Ended ended = Machine.run(new ProcessBuilder(config.toString(), "--bindir"));
        return ended.status() == 0 ? Stream.of(bin, Path.of(ended.output().strip())) : Stream.of(bin);
    }

    /** PostgreSQL will not run as root. Gives the folder to another user, and returns how to run a command as them. */
    private static List<String> handOver(Path folder) throws IOException {
        UserPrincipalLookupService users = folder.getFileSystem().getUserPrincipalLookupService();
        UserPrincipal owner;
        try {
            owner = users.lookupPrincipalByName("postgres");
        } catch (UserPrincipalNotFoundException e) {
            owner = users.lookupPrincipalByName("nobody");
        }
        Files.setOwner(folder, owner);
        String runuser = Files.isExecutable(Path.of("/sbin/runuser")) ? "/sbin/runuser" : "runuser";
        return List.of(runuser, "-u", owner.getName(), "--");
    }

    @Override
    public String host() {
        return "127.0.0.1";
    }

    @Override
    public void start() {
        control("pg_ctl", "start", "-w", "-l", "server.log");
    }

    @Override
    public void stop() {
        control("pg_ctl", "stop", "-w", "-m", "fast");
    }

    @Override
    public synchronized void close() {
        if (!Files.exists(folder)) {
            return;
        }
        if (Files.exists(folder.resolve("data/postmaster.pid"))) {
            control("pg_ctl", "stop", "-w", "-m", "immediate");
        }
        Machine.delete(folder);
    }

    private void control(String program, String... arguments) {
        List<String> command = new ArrayList<>(asOwner);
        command.add(binaries.resolve(program).toString());
        command.addAll(List.of(arguments));
        command.addAll(List.of("-D", "data"));
        Machine.mustRun(new ProcessBuilder(command).directory(folder.toFile()));
    }
}
