package io.pumphouse.engine.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.Value;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Held;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A run that has succeeded, as those who wait for it see it.
 *
 * @param values its parameters, and its package's variables as they ended, in their standard spelling
 * @param undone when it was undone, if it has been
 */
public record Load(
        String run,
        int attempt,
        Instant finished,
        Map<String, String> values,
        @Nullable Instant undone) {
    /** The checkpoint with the values that the run's input does not tell. It outlasts the others. */
    public static final String CHECKPOINT = "#values";

    private static final int LONGEST_VALUE = 200;

    /** Puts it in the ledger, so that it is written together with the run's success. */
    static void record(Site site) {
        RunContext run = site.run();
        Map<String, Value> all = new TreeMap<>(run.arguments().values());
        all.keySet()
                .removeIf(name ->
                        requireNonNull(run.pack().parameters().get(name)).isFile());
        site.frame().values().forEach((name, held) -> {
            if (held instanceof Held.One one) {
                all.put(name, one.value());
            }
        });
        Json further = new Json();
        all.forEach((name, value) -> {
            String text = value.text();
            if (text != null
                    && text.length() <= LONGEST_VALUE
                    && !text.equals(run.start().input().values().get(name))) {
                further.put(name, text);
            }
        });
        if (!further.names().isEmpty()) {
            site.ledger().put(CHECKPOINT, () -> further);
        }
    }
}
