package io.pumphouse.api.delivery;

import java.util.Map;

/** What a worker does for one trigger's feed. */
public interface TriggerHost extends Inbox {
    /** Posts to the trigger's queue, durably. The delivery has these properties and the load key. */
    void post(String loadKey, Map<String, String> properties);

    /** The trigger's durable notes, which all workers share. */
    Map<String, String> notes();

    void note(String key, String value);

    void forget(String key);

    /** The reports on the rejected rows of a run's own file, by the names of their files less the run's id. */
    default Map<String, byte[]> reports(String run) {
        return Map.of();
    }

    /** Turns the run under this load key from a success into a failure, because its input proved incomplete. */
    void revoke(String loadKey, String reason);
}
