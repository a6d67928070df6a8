package io.pumphouse.worker;

import io.pumphouse.api.delivery.Cause;
import io.pumphouse.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a worker and an empty PostgreSQL database. */
abstract class OnPostgres {
    static final Cause SENT = new Cause.Sent();

    Site site;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        site = new Site(folder, TestPostgres.shared().newDatabase());
    }

    @AfterEach
    void stop() {
        if (site != null) {
            site.close();
        }
    }
}
