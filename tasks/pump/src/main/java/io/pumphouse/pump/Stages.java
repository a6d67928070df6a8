package io.pumphouse.pump;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The open operators below one source. One thread may call {@link #transform} while another calls {@link #write}. */
final class Stages implements AutoCloseable {
    private final List<Stage> transforms = new ArrayList<>();
    private final List<Stage> destinations = new ArrayList<>();
    private final Forward entry = new Forward();
    private final Tally tally;
    private Consumer<Parcel> writer = this::write;
    private Parcel transforming = new Parcel();
    private Parcel writing = new Parcel();

    Stages(Tally tally) {
        this.tally = tally;
    }

    /** {@code declared} converts the source's own columns, if it has left that to this thread. */
    void open(
            Branch source,
            Schema schema,
            Transform.@Nullable Operator declared,
            StepContext context,
            Preloads preloads) {
        Forward output = declared == null ? entry : addTransform(source.node(), declared, entry);
        openReaders(source, schema, output, context, preloads);
    }

    private void openReaders(Branch parent, Schema schema, Forward output, StepContext context, Preloads preloads) {
        for (Branch branch : parent.readers()) {
            Transform.Operator operator = branch.open(schema, context, preloads);
            if (branch.isDestination()) {
                Stage stage = new Stage(branch.node(), operator, new Written());
                destinations.add(stage);
                output.toDestinations.add(stage);
            } else {
                Forward next = addTransform(branch.node(), operator, output);
                openReaders(branch, operator.schema(), next, context, preloads);
            }
        }
    }

    private Forward addTransform(FlowNode node, Transform.Operator operator, Forward input) {
        Forward output = new Forward();
        Stage stage = new Stage(node, operator, output);
        transforms.add(stage);
        input.toTransforms.add(stage);
        return output;
    }

    /** Sends transformed parcels to {@code queue}, where they would otherwise be written at once. */
    void handOverTo(Consumer<Parcel> queue) {
        writer = queue;
    }

    /** A parcel with no input is the source's last. */
    void transform(Parcel parcel) {
        transforming = parcel;
        Batch input = parcel.input;
        parcel.input = null;
        if (input != null) {
            entry.emit(input);
        } else {
            for (Stage stage : transforms) {
                stage.finish();
            }
        }
        writer.accept(transforming);
    }

    void write(Parcel parcel) {
        Producer.stopIfInterrupted();
        writing = parcel;
        tally.addRead(parcel);
        for (Parcel.Consignment consignment : parcel.consignments) {
            consignment.destination().accept(consignment.rows());
        }
        tally.addOutcome(parcel);
    }

    void finishWriting() {
        for (Stage stage : destinations) {
            writing = new Parcel();
            stage.finish();
            tally.addOutcome(writing);
        }
    }

    @Override
    public void close() {
        List<Stage> all = new ArrayList<>(destinations);
        all.addAll(transforms);
        PumphouseException first = null;
        for (Stage stage : all) {
            try {
                stage.close();
            } catch (PumphouseException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Takes a source's or a transform's rows to the nodes that read them. */
    private final class Forward implements Output {
        final List<Stage> toTransforms = new ArrayList<>(1);
        final List<Stage> toDestinations = new ArrayList<>(1);

        @Override
        public void emit(Batch batch) {
            for (Stage destination : toDestinations) {
                // A transform that makes many batches from one must not pile them up.
                if (transforming.consignments.size() >= destinations.size()) {
                    writer.accept(transforming);
                    transforming = new Parcel();
                }
                transforming.consignments.add(new Parcel.Consignment(destination, batch));
            }
            for (Stage transform : toTransforms) {
                transform.accept(batch);
            }
        }

        @Override
        public void reject(Batch batch, RowErrors errors) {
            Rejections.describe(batch, errors, transforming::reject);
        }

        @Override
        public void filtered(int rows) {
            transforming.filtered += rows;
        }
    }

    /** Counts what a destination did. */
    private final class Written implements Output {
        @Override
        public void emit(Batch batch) {
            writing.written += batch.size();
        }

        @Override
        public void reject(Batch batch, RowErrors errors) {
            Rejections.describe(batch, errors, writing::reject);
        }

        @Override
        public void filtered(int rows) {
            writing.filtered += rows;
        }
    }
}
