package io.pumphouse.testkit;

import io.pumphouse.api.machine.PostgresServer;
import java.io.IOException;
import java.util.List;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** PostgreSQL in a container, on a fixed port so that its URL outlives a restart. */
final class ContainerPostgres implements PostgresServer {
    private static final String AWAIT_READY =
            "for try in $(seq 300); do pg_isready -h 127.0.0.1 && exit; sleep 0.1; done; exit 1";

    private final PostgreSQLContainer container =
            new PostgreSQLContainer("postgres:15-alpine").withUsername(USER).withPassword(TestPostgres.PASSWORD);

    ContainerPostgres(int port) {
        container.setPortBindings(List.of(port + ":" + PostgreSQLContainer.POSTGRESQL_PORT));
    }

    @Override
    public String host() {
        return container.getHost();
    }

    @Override
    public void start() {
        if (container.getContainerId() == null) {
            container.start();
            return;
        }
        container
                .getDockerClient()
                .startContainerCmd(container.getContainerId())
                .exec();
        try {
            if (container.execInContainer("sh", "-c", AWAIT_READY).getExitCode() != 0) {
                throw new IllegalStateException("PostgreSQL did not start again: " + container.getLogs());
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void stop() {
        container.getDockerClient().stopContainerCmd(container.getContainerId()).exec();
    }

    @Override
    public void close() {
        container.stop();
    }
}
