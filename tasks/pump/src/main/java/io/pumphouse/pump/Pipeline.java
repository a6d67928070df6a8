package io.pumphouse.pump;

import io.pumphouse.api.component.Source;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One run of one source and the nodes that it feeds. The caller's thread writes; two more read and transform, unless
 * the input is a single batch.
 */
final class Pipeline {
    private final Branch source;
    private final StepContext context;
    private final Preloads preloads;
    private final Tally tally;

    Pipeline(Branch source, StepContext context, Preloads preloads, Tally tally) {
        this.source = source;
        this.context = context;
        this.preloads = preloads;
        this.tally = tally;
    }

    /** Returns whether the caller's thread did all the work. */
    boolean run() {
        try (RowReader reader = ((Source.Plan) source.node().plan()).open(context);
                Stages stages = new Stages(tally)) {
            // Converting declared columns is left to the transforming thread.
            RowReader raw = reader instanceof DeclaredReader declared ? declared.raw() : reader;
            Transform.Operator conversion = reader instanceof DeclaredReader declared ? declared.conversion() : null;
            Schema schema = reader.schema();
            List<Parcel> head = new ArrayList<>(2);
            boolean more = true;
            while (more && head.size() < 2) {
                more = read(raw, head::add);
            }
            if (more) {
                try (Producer<Parcel> reading = new Producer<>("read", queue -> readAll(raw, head, queue))) {
                    stages.open(source, schema, conversion, context, preloads);
                    transformAndWrite(reading, stages);
                }
            } else {
                stages.open(source, schema, conversion, context, preloads);
                head.forEach(stages::transform);
            }
            stages.finishWriting();
            return !more;
        }
    }

    private static void transformAndWrite(Producer<Parcel> reading, Stages stages) {
        try (Producer<Parcel> transforming = new Producer<>("transform", queue -> {
            stages.handOverTo(queue);
            drain(reading, stages::transform);
        })) {
            drain(transforming, stages::write);
        }
    }

    private static void readAll(RowReader reader, List<Parcel> head, Consumer<Parcel> queue) {
        head.forEach(queue);
        head.clear();
        boolean more = true;
        while (more) {
            more = read(reader, queue);
        }
    }

    /** Passes on the next parcel, and returns whether another follows. */
    private static boolean read(RowReader reader, Consumer<Parcel> next) {
        Parcel parcel = new Parcel();
        Batch batch = reader.next(row -> {
            parcel.read++;
            parcel.reject(row);
        });
        parcel.input = batch;
        if (batch != null) {
            parcel.read += batch.size();
            parcel.progress = reader.progress();
        }
        next.accept(parcel);
        return batch != null;
    }

    private static void drain(Producer<Parcel> producer, Consumer<Parcel> next) {
        for (Parcel parcel = producer.take(); parcel != null; parcel = producer.take()) {
            next.accept(parcel);
        }
    }
}
