package io.pumphouse.pump;

import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;

/** A node's operator in one run, with the place where its rows go. */
record Stage(FlowNode node, Transform.Operator operator, Output output) {
    void accept(Batch batch) {
        try {
            operator.accept(batch, output);
        } catch (RuntimeException failure) {
            throw node.blame(failure);
        }
    }

    void finish() {
        try {
            operator.finish(output);
        } catch (RuntimeException failure) {
            throw node.blame(failure);
        }
    }

    void close() {
        try {
            operator.close();
        } catch (RuntimeException failure) {
            throw node.blame(failure);
        }
    }
}
