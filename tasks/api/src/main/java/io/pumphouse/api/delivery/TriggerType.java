package io.pumphouse.api.delivery;

/** A kind of entry under {@code triggers}. Found by {@link java.util.ServiceLoader}, and bound like a component. */
public interface TriggerType<S extends Record> {
    String name();

    Class<S> settingsType();

    /** Checks the settings. It touches no file or server. */
    Trigger prepare(S settings, TriggerScope scope);
}
