package io.pumphouse.app.testing;

import io.pumphouse.engine.Json;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * How one test ended.
 *
 * @param lines what was not as expected, or why the test could not be run
 */
public record TestResult(String packageName, String name, Outcome outcome, List<String> lines, Duration time) {
    public enum Outcome {
        PASSED,
        FAILED,
        /** The test or its package is faulty. */
        ERROR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Json toJson() {
        return new Json()
                .put("package", packageName)
                .put("name", name)
                .put("status", outcome)
                .put("problems", lines)
                .put("millis", time.toMillis());
    }
}
