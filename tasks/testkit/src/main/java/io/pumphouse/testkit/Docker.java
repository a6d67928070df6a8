package io.pumphouse.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;

final class Docker {
    private Docker() {}

    // Testcontainers takes seconds, and logs errors, to find that there is no engine; so look for a sign of one first.
    static boolean isAvailable() {
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"));
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }
}
