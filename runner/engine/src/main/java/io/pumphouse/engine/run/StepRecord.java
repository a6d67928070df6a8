package io.pumphouse.engine.run;

import io.pumphouse.api.connection.Change;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Step;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a step has done.
 *
 * @param outputs the task's own, and the path of the report if rows were rejected
 */
public record StepRecord(
        String name,
        Status status,
        @Nullable Instant started,
        @Nullable Instant finished,
        RowTotals rows,
        Map<String, Value> outputs,
        List<Change> changes,
        @Nullable RunError error) {

    static StepRecord notRun(String name, Status status) {
        return new StepRecord(name, status, null, null, RowTotals.NONE, Map.of(), List.of(), null);
    }

    /** Names the step within its package. */
    public String path() {
        return name;
    }

    public Optional<String> report() {
        return Optional.ofNullable(outputs.get(Step.REPORT)).map(Value::text);
    }

    /** All that later steps can read as {@code step.output}. */
    Map<String, Value> allOutputs() {
        Map<String, Value> all = new HashMap<>(outputs);
        all.putIfAbsent(Step.REPORT, Value.of(null));
        all.put(Step.ROWS_READ, Value.of(rows.read()));
        all.put(Step.ROWS_WRITTEN, Value.of(rows.written()));
        all.put(Step.ROWS_REJECTED, Value.of(rows.rejected()));
        all.put(Step.ROWS_FILTERED, Value.of(rows.filtered()));
        return all;
    }

    /** The form in summaries and in receipts, so fields may be added but not changed. */
    public Json toJson() {
        return new Json()
                .put("name", name)
                .put("path", path())
                .put("status", status)
                .put("started", started)
                .put("finished", finished)
                .put(Step.ROWS_READ, rows.read())
                .put(Step.ROWS_WRITTEN, rows.written())
                .put(Step.ROWS_REJECTED, rows.rejected())
                .put(Step.ROWS_FILTERED, rows.filtered())
                .put("outputs", outputsToJson())
                .put("changes", changesToJson().list("changes", Json.class))
                .put("error", error == null ? null : error.toJson());
    }

    public Json outputsToJson() {
        Json json = new Json();
        outputs.forEach((output, value) ->
                json.put(output, new Json().put("type", value.type()).put("value", value.text())));
        return json;
    }

    public Json changesToJson() {
        return new Json()
                .put(
                        "changes",
                        changes.stream()
                                .map(change -> new Json()
                                        .put("connection", change.connection())
                                        .put("table", change.table())
                                        .put("replaces", change.replaces()))
                                .toList());
    }

    public static List<Change> changesFromJson(Json json) {
        return json.list("changes", Json.class).stream()
                .map(change ->
                        new Change(change.text("connection"), change.textOrNull("table"), change.isTrue("replaces")))
                .toList();
    }

    public static Map<String, Value> outputsFromJson(Json json) {
        Map<String, Value> outputs = new LinkedHashMap<>();
        for (String output : json.names()) {
            Json value = json.object(output);
            outputs.put(
                    output,
                    Conversions.parse(
                            value.textOrNull("value"), ColumnDeclaration.of(DataType.parse(value.text("type")))));
        }
        return outputs;
    }

    static StepRecord fromJson(Json json) {
        return new StepRecord(
                json.text("name"),
                Status.parse(json.text("status")),
                Instant.parse(json.text("started")),
                Instant.parse(json.text("finished")),
                new RowTotals(
                        json.number(Step.ROWS_READ),
                        json.number(Step.ROWS_WRITTEN),
                        json.number(Step.ROWS_REJECTED),
                        json.number(Step.ROWS_FILTERED)),
                outputsFromJson(json.object("outputs")),
                changesFromJson(json),
                json.findObject("error").map(RunError::fromJson).orElse(null));
    }
}
