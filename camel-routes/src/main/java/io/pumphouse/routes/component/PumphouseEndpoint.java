package io.pumphouse.routes.component;

import io.pumphouse.routes.Outbox;
import io.pumphouse.routes.OutgoingMessage;
import io.pumphouse.routes.task.Endpoints;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** A queue to which exchanges are posted as Pumphouse's messages. */
public final class PumphouseEndpoint extends DefaultEndpoint {
    /** With no {@code patience}, the run's summary is not waited for. */
    record Options(String queue, boolean create, @Nullable Duration patience, boolean throwsOnFailure) {}

    private final Supplier<Outbox> outbox;
    private final Options options;

    PumphouseEndpoint(String uri, @Nullable Component component, Supplier<Outbox> outbox, Options options) {
        super(uri, component);
        this.outbox = outbox;
        this.options = options;
    }

    /** Sends a task's message. */
    public static void post(Outbox outbox, String queue, boolean create, OutgoingMessage message) throws Exception {
        Endpoints.call(
                new PumphouseEndpoint("pumphouse:task", null, () -> outbox, new Options(queue, create, null, false)),
                exchange -> exchange.getIn().setBody(message));
    }

    @Override
    public Producer createProducer() {
        return new PumphouseProducer(this, outbox.get(), options);
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        throw new UnsupportedOperationException("pumphouse: only starts packages; use it in to(), not in from()");
    }
}
