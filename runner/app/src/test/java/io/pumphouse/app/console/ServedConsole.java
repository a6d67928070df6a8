package io.pumphouse.app.console;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.Installation;
import io.pumphouse.app.Project;
import io.pumphouse.app.serve.Server;
import io.pumphouse.engine.access.Accounts;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.User;
import io.pumphouse.engine.config.Configuration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A worker in this process. Tests share one, so each gives its packages and tables names of its own. */
public final class ServedConsole implements AutoCloseable {
    private static final AtomicInteger USERS = new AtomicInteger();
    private static ServedConsole shared;

    private final Project project;
    private final Installation installation;
    private final Server server;

    public ServedConsole(Project project) {
        this.project = project;
        installation = new Installation(Configuration.find(project.configuration(), null, Map.of()));
        server = Server.start(installation);
    }

    /** Serves the example project, with its connections {@code warehouse} and {@code inbox}. */
    public static synchronized ServedConsole shared() {
        if (shared == null) {
            try {
                shared = new ServedConsole(Project.example(
                        Files.createTempDirectory(Path.of("target").toAbsolutePath(), "console")));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    public Project project() {
        return project;
    }

    public Installation installation() {
        return installation;
    }

    public String url(String path) {
        return "http://127.0.0.1:" + server.webPort() + path;
    }

    /** Writes a package, and waits until the worker serves it and its triggers. */
    public void addPackage(String name, String yaml) throws IOException {
        project.write("packages/" + name + ".yaml", yaml);
        await().atMost(30, SECONDS)
                .alias("package " + name + " is valid and served")
                .until(() -> server.serves(name));
    }

    boolean listensOn(String queue) {
        return server.listensOn(queue);
    }

    /** A new user with this role, who is limited to the packages if any are given. */
    public Login login(Role role, String... packages) {
        return login(new User(role + "-" + USERS.incrementAndGet(), role, List.of(packages), Map.of()));
    }

    public Login login(User user) {
        Accounts accounts = installation.catalog().accounts();
        Accounts.Password password = Accounts.Password.generated();
        accounts.add(user, password);
        return new Login(
                this,
                user.name(),
                password.text(),
                accounts.issueToken(user.name(), "", null).secret());
    }

    @Override
    public void close() {
        server.close();
        installation.close();
    }
}
