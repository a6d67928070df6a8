package io.pumphouse.console;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.delivery.TriggerType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Shorthand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the package for each request to {@code POST /api/triggers/NAME}. */
public final class HttpTrigger implements TriggerType<HttpTrigger.Settings> {
    public record Settings(
            @Doc("The last part of its URL. Left out, the package's name.") @Shorthand @Nullable
            String name,

            @Doc("How many requests each worker runs at once.") @Default("1")
            int concurrency) {}

    public record Prepared(String name, String queue, int concurrency, List<TriggerScope.Parameter> parameters)
            implements Trigger {}

    @Override
    public String name() {
        return "http";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Prepared prepare(Settings settings, TriggerScope scope) {
        String name = requireNonNullElse(settings.name(), scope.packageName());
        Trigger.checkConcurrency(settings.concurrency());
        return new Prepared(name, Trigger.ownQueue(name(), name), settings.concurrency(), scope.parameters());
    }
}
