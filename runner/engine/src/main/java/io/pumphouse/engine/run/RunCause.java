package io.pumphouse.engine.run;

import org.jspecify.annotations.Nullable;

/**
 * What started a run.
 *
 * @param trigger in words
 * @param subject what a run shares with those that it may repeat or overlap: a drop's path, or a schedule
 * @param delivery the identity of the message, if there was one
 */
public record RunCause(
        String trigger, @Nullable String subject, @Nullable String delivery) {
    static final RunCause OPERATOR = new RunCause("command line", null, null);
}
