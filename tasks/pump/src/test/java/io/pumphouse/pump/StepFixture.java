package io.pumphouse.pump;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder and a step to run. */
public abstract class StepFixture {
    @TempDir
    public Path folder;

    public Harness step;

    Harness newHarness() {
        return new Harness(folder);
    }

    @BeforeEach
    void openHarness() {
        step = newHarness();
    }

    @AfterEach
    void closeHarness() {
        // A skipped test has none.
        if (step != null) {
            step.close();
        }
    }
}
