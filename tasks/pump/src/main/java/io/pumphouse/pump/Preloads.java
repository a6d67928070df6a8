package io.pumphouse.pump;

import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.Batch;
import java.util.IdentityHashMap;

/** The rows that one run's transforms load on threads of their own while the source is opened. */
final class Preloads implements AutoCloseable {
    private final StepContext context;
    private final IdentityHashMap<Preloading, Producer<Batch>> started = new IdentityHashMap<>();

    Preloads(StepContext context) {
        this.context = context;
    }

    void start(Branch branch) {
        if (branch.node().plan() instanceof Preloading plan && !started.containsKey(plan)) {
            started.put(plan, new Producer<>("preload", rows -> rows.accept(plan.load(context))));
        }
    }

    /** Waits for the rows if they are on their way, and otherwise loads them. */
    Batch rowsFor(Preloading plan) {
        Producer<Batch> producer = started.get(plan);
        Batch rows = producer == null ? null : producer.take();
        return rows == null ? plan.load(context) : rows;
    }

    @Override
    public void close() {
        for (Producer<Batch> producer : started.values()) {
            producer.close();
        }
    }
}
