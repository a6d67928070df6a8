package io.pumphouse.pump;

import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;

/** A transform that holds other rows in memory, and can load them before its own input is open. */
interface Preloading extends Transform.Plan {
    Batch load(StepContext context);

    Transform.Operator open(Schema input, Batch loaded);

    @Override
    default Transform.Bound bind(Schema input) {
        return context -> open(input, load(context));
    }
}
