package io.pumphouse.routes;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.delivery.Delivery;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientProducer;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.json.JsonObjectBuilder;
import org.apache.activemq.artemis.utils.JsonLoader;
import org.jspecify.annotations.Nullable;

/** Posts messages to trigger queues. For one thread at a time. It loads neither Camel nor Spring, to start quickly. */
public final class QueueSender implements AutoCloseable {
    private final BrokerClient client;
    private final ClientSession session;

    /** Connects, or fails with {@code UNAVAILABLE} or {@code LOGIN_REFUSED}. */
    public QueueSender(BrokerAddress broker) {
        client = new BrokerClient(broker);
        try {
            session = client.connect();
        } catch (PumphouseException failure) {
            client.close();
            throw failure;
        }
    }

    boolean isConnected() {
        return !session.isClosed();
    }

    /** Makes the queue, unless it exists. */
    void declare(String queue) {
        try {
            TriggerQueue.declare(session, queue, false);
        } catch (ActiveMQException failure) {
            throw client.explain("create queue '" + queue + "'", failure);
        }
    }

    /** Returns once the broker has stored the message. The queue must exist. */
    public void send(String queue, OutgoingMessage message) {
        post(queue, message, null);
    }

    /** The run's summary as JSON, or empty if none came in time. A time-out does not withdraw the message. */
    public Optional<String> sendAndWait(String queue, OutgoingMessage message, Duration timeout) {
        SimpleString replies = SimpleString.of("pumphouse.reply." + UUID.randomUUID());
        try {
            session.createQueue(QueueConfiguration.of(replies)
                    .setRoutingType(RoutingType.ANYCAST)
                    .setDurable(false)
                    .setTemporary(true));
            try {
                post(queue, message, replies);
                return awaitReply(replies, timeout);
            } finally {
                if (!session.isClosed()) {
                    session.deleteQueue(replies);
                }
            }
        } catch (ActiveMQException failure) {
            throw client.explain("bring the reply", failure);
        }
    }

    private Optional<String> awaitReply(SimpleString replies, Duration timeout) throws ActiveMQException {
        try (ClientConsumer consumer = session.createConsumer(replies)) {
            // To the client, 0 means no limit.
            ClientMessage reply = consumer.receive(Math.max(1, timeout.toMillis()));
            if (reply != null) {
                return Optional.of(
                        reply.getBodyBuffer().readNullableSimpleString().toString());
            }
            if (consumer.isClosed()) {
                throw new ActiveMQNotConnectedException("the connection was lost after the message was stored");
            }
            return Optional.empty();
        }
    }

    private void post(String queue, OutgoingMessage outgoing, @Nullable SimpleString replies) {
        LocalFile file = outgoing.file();
        try (InputStream content = file == null ? null : Files.newInputStream(file.path());
                ClientProducer producer = session.createProducer(addressOf(queue))) {
            ClientMessage message = file == null
                    ? CoreMessages.text(
                            session, outgoing.text() != null ? outgoing.text() : json(outgoing.parameters()))
                    : CoreMessages.withBody(session, Message.BYTES_TYPE, requireNonNull(content))
                            .putStringProperty(Delivery.FILE_NAME, file.name());
            if (file != null || outgoing.text() != null) {
                putParameters(message, outgoing.parameters());
            }
            outgoing.properties().forEach(message::putStringProperty);
            if (outgoing.loadKey() != null) {
                message.putStringProperty(Delivery.LOAD_KEY, outgoing.loadKey());
            }
            if (replies != null) {
                message.setReplyTo(replies);
            }
            producer.send(message);
        } catch (NoSuchFileException missing) {
            throw new PumphouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    null,
                    "there is no file " + requireNonNull(file).name() + "; check the path",
                    missing);
        } catch (IOException unreadable) {
            throw new PumphouseException(
                    ErrorCode.UNREADABLE_FILE,
                    null,
                    "cannot read " + requireNonNull(file).name() + "; check that it is a file and that you may read it",
                    unreadable);
        } catch (ActiveMQException failure) {
            throw client.explain("take the message", failure);
        }
    }

    private SimpleString addressOf(String queue) throws ActiveMQException {
        ClientSession.QueueQuery found = session.queueQuery(SimpleString.of(queue));
        if (!found.isExists()) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_QUEUE,
                    null,
                    "the broker has no queue '" + queue
                            + "'; use the name in a served package's queue trigger, or give a send step 'create: true'");
        }
        return found.getAddress();
    }

    private static void putParameters(ClientMessage message, Map<String, @Nullable String> parameters) {
        parameters.forEach((name, value) -> {
            if (OutgoingMessage.isReserved(name)) {
                throw new PumphouseException(
                        ErrorCode.BAD_PARAMETER,
                        null,
                        "'" + name + "' is a reserved property, so it cannot travel with a file; rename the parameter");
            }
            if (value != null) {
                message.putStringProperty(name, value);
            }
        });
    }

    private static String json(Map<String, @Nullable String> parameters) {
        JsonObjectBuilder object = JsonLoader.createObjectBuilder();
        parameters.forEach((name, value) -> {
            if (value == null) {
                object.addNull(name);
            } else {
                object.add(name, value);
            }
        });
        return object.build().toString();
    }

    @Override
    public void close() {
        client.close();
    }
}
