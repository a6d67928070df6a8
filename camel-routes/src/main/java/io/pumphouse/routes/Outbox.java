package io.pumphouse.routes;

import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;

/** Posts messages from any number of threads, on connections that it keeps and replaces when they break. */
public final class Outbox implements AutoCloseable {
    private final BrokerAddress broker;
    private final Deque<QueueSender> idle = new ConcurrentLinkedDeque<>();

    public Outbox(BrokerAddress broker) {
        this.broker = broker;
    }

    /** Makes the queue, unless it exists. */
    public void declare(String queue) {
        withSender(sender -> {
            sender.declare(queue);
            return Optional.empty();
        });
    }

    public void send(String queue, OutgoingMessage message) {
        withSender(sender -> {
            sender.send(queue, message);
            return Optional.empty();
        });
    }

    public Optional<String> sendAndWait(String queue, OutgoingMessage message, Duration timeout) {
        return withSender(sender -> sender.sendAndWait(queue, message, timeout));
    }

    private Optional<String> withSender(Function<QueueSender, Optional<String>> work) {
        QueueSender sender = borrow();
        try {
            Optional<String> reply = work.apply(sender);
            idle.push(sender);
            return reply;
        } catch (RuntimeException e) {
            sender.close();
            throw e;
        }
    }

    private QueueSender borrow() {
        for (QueueSender sender = idle.poll(); sender != null; sender = idle.poll()) {
            if (sender.isConnected()) {
                return sender;
            }
            sender.close();
        }
        return new QueueSender(broker);
    }

    @Override
    public void close() {
        idle.forEach(QueueSender::close);
    }
}
