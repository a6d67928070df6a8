package io.pumphouse.app.broker;

import static io.pumphouse.app.broker.RecordingInbox.DONE;
import static io.pumphouse.app.broker.RecordingInbox.FAILED;
import static io.pumphouse.app.broker.RecordingInbox.WAIT_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.routes.OutgoingMessage;
import io.pumphouse.routes.QueueSender;
import jakarta.jms.Message;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.qpid.protonj2.client.Client;
import org.apache.qpid.protonj2.client.Connection;
import org.apache.qpid.protonj2.client.Receiver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest extends SharedBroker {
    private static final String SUCCEEDED = "{\"status\":\"succeeded\"}";
    private static final OutgoingMessage EMPTY = new OutgoingMessage(Map.of(), null, null);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Test
    void aJmsSenderGetsItsMessageIdAsTheCorrelationId() throws Exception {
        listen(DONE);
        upstream.texts("answers", "creates the queue");
        upstream.take("answers");
        Message request = askForReplyOn("answers");

        Message reply = upstream.take("answers");
        assertThat(reply.getBody(String.class)).isEqualTo(SUCCEEDED);
        assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
    }

    @Test
    void anAmqpSenderGetsItsMessageIdAsTheCorrelationId() throws Exception {
        listen(DONE);
        try (Client client = Client.create();
                Connection connection = upstream.connect(client)) {
            Receiver replies = connection.openDynamicReceiver();
            upstream.amqp(
                    queue,
                    org.apache.qpid.protonj2.client.Message.create("{}")
                            .messageId("m1")
                            .replyTo(replies.address()));

            var reply = replies.receive(30, TimeUnit.SECONDS).message();
            assertThat(reply.body()).isEqualTo(SUCCEEDED);
            assertThat(reply.correlationId()).isEqualTo("m1");
        }
    }

    @Test
    void aStompSenderGetsItsCorrelationIdBack() throws Exception {
        listen(DONE);
        try (Socket replies = upstream.stompSocket()) {
            Upstream.write(replies, "SUBSCRIBE\nid:1\nreceipt:1\ndestination:stomp.answers\n\n\0");
            Upstream.expect(replies, "RECEIPT");
            upstream.stomp(queue, Map.of("reply-to", "stomp.answers", "correlation-id", "c1"), new byte[0]);

            assertThat(Upstream.readFrame(replies))
                    .contains("correlation-id:c1")
                    .endsWith(SUCCEEDED);
        }
    }

    @Test
    void noReplyGoesToAVanishedAddressOrATriggersQueue() throws Exception {
        RecordingInbox inbox = listen(DONE);
        for (String address : List.of("gone", queue, queue + "::" + queue, queue + ".failed")) {
            askForReplyOn(address);
            upstream.texts(queue, "next");

            assertThat(inbox.nextText()).isEqualTo("{}");
            assertThat(inbox.nextText()).isEqualTo("next");
        }
        upstream.texts(queue + ".failed", "first");
        assertThat(upstream.take(queue + ".failed").getBody(String.class)).isEqualTo("first");
    }

    @Test
    void theSenderPostsParametersAndGetsTheSummary() throws Exception {
        RecordingInbox inbox = listen(FAILED);
        try (QueueSender sender = new QueueSender(upstream.address())) {
            assertThat(sender.sendAndWait(queue, new OutgoingMessage(Map.of("a", "\"é\"\n"), null, "k"), PATIENCE))
                    .contains("{\"status\":\"failed\"}");
        }
        Delivery delivery = inbox.next();
        assertThat(delivery.body()).isEqualTo(new Delivery.JsonBody("{\"a\":\"\\\"é\\\"\\n\"}"));
        assertThat(delivery.properties()).isEqualTo(Map.of("loadKey", "k"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 102_399, 102_400, 1_000_000})
    void theSenderPostsAFileWithParametersAsProperties(int size, @TempDir Path folder) throws Exception {
        RecordingInbox inbox = listen(DONE);
        Path file = Files.write(folder.resolve("sales.csv"), Upstream.randomBytes(size));
        try (QueueSender sender = new QueueSender(upstream.address())) {
            sender.send(queue, new OutgoingMessage(Map.of("month", "3"), file, null));
        }
        RecordingInbox.Arrival arrival = inbox.nextArrival();
        assertThat(arrival.file()).isEqualTo(Upstream.randomBytes(size));
        assertThat(arrival.delivery().properties()).isEqualTo(Map.of("month", "3", "fileName", "sales.csv"));
    }

    @Test
    void theSenderGivesUpWaitingButTheMessageStays() throws Exception {
        RecordingInbox inbox = listen(WAIT_LONG);
        try (QueueSender sender = new QueueSender(upstream.address())) {
            assertThat(sender.sendAndWait(queue, EMPTY, Duration.ZERO)).isEmpty();
        }
        assertThat(inbox.nextText()).isEqualTo("{}");
    }

    @Test
    void theSenderRefusesAnUnknownQueueAndAMissingFile(@TempDir Path folder) {
        try (QueueSender sender = new QueueSender(upstream.address())) {
            assertThatThrownBy(() -> sender.sendAndWait(queue, EMPTY, PATIENCE))
                    .hasMessageContaining("no queue '" + queue + "'");
            listen(DONE);
            assertThatThrownBy(() -> sender.send(queue, new OutgoingMessage(Map.of(), folder.resolve("x"), null)))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.FILE_NOT_FOUND);
        }
    }

    private Message askForReplyOn(String address) throws Exception {
        return upstream.jms(queue, context -> {
            Message message = context.createTextMessage("{}");
            message.setJMSReplyTo(new org.apache.activemq.artemis.jms.client.ActiveMQQueue(address));
            return message;
        });
    }
}
