package io.pumphouse.engine.model;

/** What must have become of a sibling, which has this index and name, before a step starts. */
public record Constraint(int step, String name, Outcome outcome) {
    public enum Outcome {
        SUCCESS,
        FAILURE,
        COMPLETION
    }
}
