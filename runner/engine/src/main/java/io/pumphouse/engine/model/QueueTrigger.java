package io.pumphouse.engine.model;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.delivery.TriggerType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;

/** Runs the package for each message that is sent to a queue. */
public final class QueueTrigger implements TriggerType<QueueTrigger.Settings> {
    public record Settings(
            @Doc("The queue's name.") @Shorthand Name name,

            @Doc("How many messages each worker runs at once.") @Default("1")
            int concurrency) {}

    public record Prepared(String queue, int concurrency) implements Trigger {}

    @Override
    public String name() {
        return "queue";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Trigger prepare(Settings settings, TriggerScope scope) {
        Name name = settings.name();
        Identifiers.checkLabel(name, "queue");
        if (name.text().endsWith(".failed") || name.text().startsWith("pumphouse.")) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    name.location(),
                    "queues that end in '.failed' or start with 'pumphouse.' are Pumphouse's own; choose another name");
        }
        Trigger.checkConcurrency(settings.concurrency());
        return new Prepared(name.text(), settings.concurrency());
    }
}
