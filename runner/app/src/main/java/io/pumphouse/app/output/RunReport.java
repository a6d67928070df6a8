package io.pumphouse.app.output;

import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Step;
import io.pumphouse.engine.run.RunError;
import io.pumphouse.engine.run.Status;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Prints a run's summary, whether it was made here or came as a reply. */
public final class RunReport {
    private static final List<String> HEADINGS = List.of("step", "status", "read", "written", "rejected", "time");
    private static final int FIRST_NUMBER_COLUMN = 2;

    private RunReport() {}

    public static Status print(Json summary, Terminal terminal) {
        terminal.result(summary, out -> write(summary, out));
        summary.findObject("error")
                .ifPresent(error -> terminal.note(RunError.fromJson(error).toString()));
        return Status.parse(summary.text("status"));
    }

    public static void write(Json summary, PrintWriter out) {
        String time = duration(summary);
        out.println(summary.text("package") + " " + summary.text("status") + (time.isEmpty() ? "" : " in " + time)
                + " (run " + summary.text("run") + ")\n");
        TextTable table = new TextTable(out, HEADINGS, column -> column >= FIRST_NUMBER_COLUMN);
        List<Json> steps = summary.list("steps", Json.class);
        for (Json step : steps) {
            table.add(List.of(
                    step.text("path"),
                    step.text("status"),
                    step.text(Step.ROWS_READ),
                    step.text(Step.ROWS_WRITTEN),
                    step.text(Step.ROWS_REJECTED),
                    duration(step)));
        }
        table.flush();
        for (Json step : steps) {
            step.object("outputs")
                    .findObject(Step.REPORT)
                    .ifPresent(report -> out.println(
                            "\nThe rows that '" + step.text("path") + "' rejected are in " + report.text("value")));
        }
    }

    private static String duration(Json timed) {
        String started = timed.textOrNull("started");
        String finished = timed.textOrNull("finished");
        return started == null || finished == null
                ? ""
                : Printable.duration(Duration.between(Instant.parse(started), Instant.parse(finished)));
    }
}
