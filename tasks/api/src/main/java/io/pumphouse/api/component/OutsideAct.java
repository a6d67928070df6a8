package io.pumphouse.api.component;

import io.pumphouse.api.rows.Value;
import java.util.Map;

/**
 * What a step would do outside its transactions, for dry runs and tests, which must not do it.
 *
 * @param kind such as {@code mail}
 * @param details for people and for tests to compare, so they hold no secret
 * @param outputs those of the step's outputs that are known without acting
 */
public record OutsideAct(String kind, Map<String, String> details, Reach reach, Map<String, Value> outputs) {
    public enum Reach {
        /** It only reads, and writes through {@link StepContext#stage}. A dry run does it. */
        STAGES,
        /** It changes nothing that a later step could read. */
        TELLS,
        /** It moves or removes files, none of them outside a test's own folders. A test does it. */
        TIDIES,
        /** It moves or removes files on this machine, wherever they lie. */
        TIDIES_ANYWHERE,
        /** It changes what later steps may read, but only on connections. A test does it. */
        CONNECTIONS,
        /** The same, and it sets variables too. */
        CONNECTIONS_AND_VARIABLES,
        /** It may change anything that later steps read. */
        ANYWHERE,
        /** The same, and it may set variables too. */
        UNKNOWN
    }

    public static final OutsideAct STAGING = new OutsideAct("file", Map.of(), Reach.STAGES);

    public OutsideAct(String kind, Map<String, String> details, Reach reach) {
        this(kind, details, reach, Map.of());
    }
}
