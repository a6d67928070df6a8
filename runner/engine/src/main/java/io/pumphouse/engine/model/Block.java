package io.pumphouse.engine.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Steps that are siblings, and the variables declared for them. */
public record Block(Map<String, Variable> variables, List<Step> steps) {
    /** Its steps at any depth, each before those inside it. Those of handlers are left out. */
    public Stream<Step> walk() {
        return steps.stream()
                .flatMap(step -> Stream.concat(Stream.of(step), step.work().inside()));
    }
}
