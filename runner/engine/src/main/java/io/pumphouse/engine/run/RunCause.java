package io.pumphouse.engine.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What started a run.
 *
 * @param trigger in words
 * @param subject what a run shares with those that it may repeat or overlap: a drop's path, or a schedule
 * @param delivery the identity of the message, if there was one
 * @param parents the ids of the runs that it is part of, outermost first
 */
public record RunCause(
        String trigger, @Nullable String subject, @Nullable String delivery, List<String> parents) {
    static final RunCause OPERATOR = new RunCause("command line", null, null, List.of());

    static RunCause within(RunStart parent, String part) {
        return new RunCause(
                part + " of run " + parent.id(),
                null,
                null,
                Stream.concat(parent.cause().parents().stream(), Stream.of(parent.id()))
                        .toList());
    }

    public Optional<String> parent() {
        return parents.isEmpty() ? Optional.empty() : Optional.of(parents.get(parents.size() - 1));
    }
}
