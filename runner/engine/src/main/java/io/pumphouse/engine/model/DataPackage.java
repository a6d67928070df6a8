package io.pumphouse.engine.model;

import io.pumphouse.api.Location;
import io.pumphouse.api.delivery.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A package that has been checked and prepared. Immutable, so concurrent runs share it.
 *
 * @param maxParallel how many tasks of one run work at once
 */
public record DataPackage(
        String name,
        PackageSource source,
        Map<String, Parameter> parameters,
        List<DeclaredTrigger> triggers,
        Block body,
        Map<EventKind, Handler> handlers,
        int maxParallel,
        @Nullable Duration timeout) {
    public record DeclaredTrigger(Trigger trigger, Location location) {}

    public List<String> queues() {
        return triggers.stream().map(declared -> declared.trigger().queue()).toList();
    }

    /** All its steps at any depth, those of handlers too. */
    public Stream<Step> allSteps() {
        return Stream.concat(withHandlers(body), stepsOf(handlers));
    }

    /** Whether some loop sends its rounds to other workers. */
    public boolean spreads() {
        return allSteps().anyMatch(step -> step.work() instanceof Work.Foreach loop && loop.inherited() != null);
    }

    private static Stream<Step> withHandlers(Block block) {
        return block.walk().flatMap(step -> Stream.concat(Stream.of(step), stepsOf(step.handlers())));
    }

    private static Stream<Step> stepsOf(Map<EventKind, Handler> handlers) {
        return handlers.values().stream().flatMap(handler -> withHandlers(handler.body()));
    }
}
