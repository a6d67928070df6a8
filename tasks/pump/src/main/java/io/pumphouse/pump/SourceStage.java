package io.pumphouse.pump;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.NodePlan;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import java.util.Map;

/** A source in one run: the conversion of its declared columns, and its further outputs. */
final class SourceStage extends TransformStage {
    private final Map<String, Schema> sideOutputs;
    private final Inlet inlet = new Inlet(this, 0);

    SourceStage(Feeder feeder, Lanes lanes) {
        super(feeder.source(), feeder.rawSchema(), feeder.conversion(), lanes, false);
        sideOutputs = feeder.sideOutputs();
    }

    @Override
    Schema schema(String output) {
        Schema schema = output.equals(NodePlan.MAIN) ? super.schema(output) : sideOutputs.get(output);
        if (schema == null) {
            Location reader = requireNonNull(branch().outputsRead().get(output));
            throw FlowGraph.noOutput(branch(), output, sideOutputs.keySet(), reader);
        }
        return schema;
    }

    void take(Parcel.Input input) {
        Batch rows = input.rows();
        lanes.parcelOf(this).read += input.unreadable().size() + (rows == null ? 0 : rows.size());
        input.unreadable().forEach(this::reject);
        if (rows != null) {
            inlet.accept(rows);
        }
        for (Parcel.SideRows side : input.side()) {
            if (branch().outputsRead().containsKey(side.output())) {
                lanes.parcelOf(this).read += side.rows().size();
                emit(side.output(), side.rows());
            } else {
                noteDropped(side.output(), side.rows().size());
            }
        }
        if (rows == null) {
            inlet.end();
        }
    }
}
