package io.pumphouse.engine.model;

import io.pumphouse.api.Location;
import io.pumphouse.api.delivery.Trigger;
import java.util.List;
import java.util.Map;

/** A package that has been checked and prepared. Immutable, so concurrent runs share it. */
public record DataPackage(
        String name,
        PackageSource source,
        Map<String, Parameter> parameters,
        Map<String, Variable> variables,
        List<DeclaredTrigger> triggers,
        List<Step> steps) {
    public record DeclaredTrigger(Trigger trigger, Location location) {}

    public List<String> queues() {
        return triggers.stream().map(declared -> declared.trigger().queue()).toList();
    }
}
