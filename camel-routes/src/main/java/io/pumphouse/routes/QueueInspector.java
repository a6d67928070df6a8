package io.pumphouse.routes;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.jspecify.annotations.Nullable;

/** Looks into queues, and takes settled messages off the failed ones. It connects when asked, and again after an outage. */
public final class QueueInspector implements AutoCloseable {
    /** A message in {@code <queue>.failed}. */
    public record FailedMessage(String run, String code, String reason, Instant time) {}

    @FunctionalInterface
    private interface Look<T> {
        T at(ClientSession session) throws ActiveMQException;
    }

    private final BrokerClient client;
    private @Nullable ClientSession session;

    public QueueInspector(BrokerAddress broker) {
        client = new BrokerClient(broker);
    }

    /** How many messages wait or are being run. */
    public long depth(String queue) {
        return look(current -> current.queueQuery(SimpleString.of(queue)).getMessageCount());
    }

    public long failedCount(String queue) {
        return depth(queue + TriggerQueue.FAILED_SUFFIX);
    }

    /** When the first message that no worker has taken was sent, if there is one and its sender said. */
    public Optional<Instant> oldestWaiting(String queue) {
        return browse(queue, 1, message -> message.getTimestamp()).stream()
                .filter(time -> time > 0)
                .map(Instant::ofEpochMilli)
                .findFirst();
    }

    /** The oldest first. */
    public List<FailedMessage> failed(String queue, int limit) {
        return browse(
                queue + TriggerQueue.FAILED_SUFFIX,
                limit,
                message -> new FailedMessage(
                        requireNonNullElse(message.getStringProperty(FailedCopy.RUN), ""),
                        requireNonNullElse(message.getStringProperty(FailedCopy.CODE), ""),
                        requireNonNullElse(message.getStringProperty(FailedCopy.REASON), ""),
                        Instant.ofEpochMilli(message.getTimestamp())));
    }

    /** Removes the failed messages of a run. */
    public void removeFailed(String queue, String run) {
        String selector = FailedCopy.RUN + " = '" + run.replace("'", "''") + "'";
        look(current -> {
            try (ClientConsumer consumer = current.createConsumer(queue + TriggerQueue.FAILED_SUFFIX, selector)) {
                for (ClientMessage message = consumer.receiveImmediate();
                        message != null;
                        message = consumer.receiveImmediate()) {
                    message.individualAcknowledge();
                }
            }
            return run;
        });
    }

    private <T> List<T> browse(String queue, int limit, Function<ClientMessage, T> describe) {
        return look(current -> {
            List<T> found = new ArrayList<>();
            if (current.queueQuery(SimpleString.of(queue)).getMessageCount() > 0) {
                try (ClientConsumer browser = current.createConsumer(queue, true)) {
                    while (found.size() < limit) {
                        ClientMessage message = browser.receiveImmediate();
                        if (message == null) {
                            break;
                        }
                        found.add(describe.apply(message));
                    }
                }
            }
            return found;
        });
    }

    private synchronized <T> T look(Look<T> look) {
        if (session == null || session.isClosed()) {
            disconnect();
            session = client.connect();
        }
        try {
            return look.at(session);
        } catch (ActiveMQException failure) {
            disconnect();
            throw client.explain("show its queues", failure);
        }
    }

    private void disconnect() {
        if (session != null) {
            session.getSessionFactory().close();
            session = null;
        }
    }

    @Override
    public synchronized void close() {
        disconnect();
        client.close();
    }
}
