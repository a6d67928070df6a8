package io.pumphouse.pump;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One output of a stage, with the inputs that it leads to. */
final class Outlet {
    private final Stage owner;
    private final Schema schema;
    private final Lanes lanes;
    private final List<Stage.Inlet> readers = new ArrayList<>(1);
    private final List<Consumer<Batch>> onlookers = new ArrayList<>(1);

    Outlet(Stage owner, Schema schema, Lanes lanes) {
        this.owner = owner;
        this.schema = schema;
        this.lanes = lanes;
    }

    Schema schema() {
        return schema;
    }

    void connect(Stage.Inlet reader, Consumer<Batch> onlooker) {
        onlookers.add(onlooker);
        readers.add(reader);
        if (owner.isInWritingLane() != reader.stage().isInWritingLane()) {
            lanes.addCrossing();
        }
    }

    void send(Batch rows) {
        for (Consumer<Batch> onlooker : onlookers) {
            onlooker.accept(rows);
        }
        for (Stage.Inlet reader : readers) {
            lanes.send(owner, reader, rows);
        }
    }

    void end() {
        for (Stage.Inlet reader : readers) {
            lanes.end(owner, reader);
        }
    }
}
