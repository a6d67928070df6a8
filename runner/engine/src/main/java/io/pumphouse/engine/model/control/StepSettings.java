package io.pumphouse.engine.model.control;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Shorthand;
import io.pumphouse.engine.model.EventKind;
import io.pumphouse.engine.yaml.Yaml;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("The keys that any step can have, beside the one that says what it does.")
@Example("""
        steps:
          - name: load
            timeout: 10m
            retries: { times: 3, pause: 5s }
            flow:
              - read: { connection: inbox, file: orders.csv }
              - write: { connection: warehouse, table: orders }
          - name: alert
            after: { load: failure }
            mail: { connection: smtp, to: ops@example.com, subject: The load failed, text: "${load.error}" }
          - name: tidy
            when: load.rowsWritten > 0
            sql: { connection: warehouse, run: delete from orders where quantity = 0 }
        """)
public record StepSettings(
        @Doc("What the history and later steps call it.") Name name,
        @Doc("What it is for.") @Nullable String description,

        @Doc("The steps that must succeed first, or a map of steps to 'success', 'failure' or 'completion'. Left out,"
                + " the nearest step above that is not a failure branch.")
        @Nullable
        Yaml after,

        @Doc("Whether all of 'after' must hold, or any one.") @Default("all")
        Join join,

        @Doc("A further condition. If it is not true, this step and those that follow it are skipped.") @Nullable
        Formula when,

        @Doc("True, or a condition, to leave out this step alone: those that follow it run.") @Nullable
        Formula disabled,

        @Doc("Whether the run can succeed though this step fails.") @Default("false")
        boolean optional,

        @Doc("How long each try may take.") @Nullable Duration timeout,

        @Doc("How often a failed step is tried again.") @Nullable
        Retries retries,

        @Doc("How many rows a flow may reject; one more rolls the step back.") @Default("0")
        Yaml maxErrors,

        @Doc(
                "Whether the report of its rejected rows may be mended and sent back, after which the steps below it run again."
                        + " Left out, it may unless one of those loads something.")
        @Nullable
        Boolean mendable,

        @Doc("Steps to run when something happens in this step, or in one inside it.")
        Map<EventKind, HandlerSettings> events) {
    public enum Join {
        ALL,
        ANY
    }

    public record Retries(
            @Doc("How many more tries it gets.") @Shorthand int times,

            @Doc("The pause before the first of them.") @Default("1s")
            Duration pause,

            @Doc("How many times longer each pause is than the last.") @Default("2")
            int backOff,

            @Doc("The longest pause.") @Default("5m") Duration maxPause) {
        public Retries {
            if (backOff < 1) {
                throw new PumphouseException(ErrorCode.BAD_SETTING, null, "'backOff' is 0; use 1 for equal pauses");
            }
        }

        public Duration pauseAfter(int failures) {
            double millis = pause.toMillis() * Math.pow(backOff, failures - 1);
            return Duration.ofMillis((long) Math.min(millis, (double) Math.max(maxPause.toMillis(), pause.toMillis())));
        }
    }
}
