package io.pumphouse.engine.run;

import io.pumphouse.api.connection.Receipt;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Held;
import java.util.Map;

/**
 * What the engine keeps in a receipt.
 *
 * @param contentHash stands for the input that the step was given
 * @param hasFiles whether the step also writes files, which appear only after the commit
 */
record StepOutcome(String run, String contentHash, boolean hasFiles, StepRecord step, Map<String, Held> assigned) {
    static StepOutcome of(Receipt receipt) {
        Json json = Json.parse(receipt.outcome());
        return new StepOutcome(
                json.text("run"),
                json.text("content"),
                json.isTrue("hasFiles"),
                StepRecord.fromJson(json.object("step")),
                json.findObject("assigned").map(StoredValues::allFrom).orElse(Map.of()));
    }

    boolean succeeded() {
        return step.status() == Status.SUCCEEDED;
    }

    Receipt toReceipt() {
        Json json = new Json()
                .put("run", run)
                .put("content", contentHash)
                .put("hasFiles", hasFiles)
                .put("step", step.toJson())
                .put("assigned", StoredValues.toJson(assigned));
        return new Receipt(succeeded(), json.toString());
    }
}
