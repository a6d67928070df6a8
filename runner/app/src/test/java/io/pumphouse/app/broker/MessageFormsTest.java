package io.pumphouse.app.broker;

import static io.pumphouse.app.broker.RecordingInbox.DONE;
import static io.pumphouse.app.broker.RecordingInbox.FAILED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Delivery.JsonBody;
import io.pumphouse.api.delivery.Delivery.MapBody;
import io.pumphouse.api.delivery.Delivery.RefusedBody;
import io.pumphouse.app.broker.Upstream.Protocol;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MessageFormsTest extends SharedBroker {
    private static final String JSON = "{\"city\":\"Zürich 東京 🚰\"}";
    private static final Map<String, String> NAMED = Map.of("fileName", "sales.csv");

    @ParameterizedTest
    @EnumSource
    void jsonArrivesAsTextOrBytesWithOnlyTheSendersProperties(Protocol protocol) throws Exception {
        RecordingInbox inbox = listen(DONE);
        for (Object body : List.of(JSON, JSON.getBytes(UTF_8), ("\uFEFF" + JSON).getBytes(UTF_8))) {
            upstream.send(protocol, queue, body, Map.of("loadKey", "k1", "JMSXGroupID", "g", "pumphouseRun", "r"));

            Delivery delivery = inbox.next();
            assertThat(delivery.body()).isEqualTo(new JsonBody(JSON));
            assertThat(delivery.properties()).isEqualTo(Map.of("loadKey", "k1"));
            assertThat(delivery.queue()).isEqualTo(queue);
            assertThat(delivery.count()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    void filesArriveUnchangedAndAreCopiedWholeWhenRejected(Protocol protocol) throws Exception {
        RecordingInbox inbox = listen(FAILED);
        for (int size : new int[] {10, 102_400, 1_500_000}) {
            byte[] file = Upstream.randomBytes(size);
            upstream.send(protocol, queue, file, NAMED);

            assertThat(inbox.nextArrival().file()).isEqualTo(file);
            Message copy = upstream.take(queue + ".failed");
            assertThat(copy.getBody(byte[].class)).isEqualTo(file);
            assertThat(copy.getStringProperty("fileName")).isEqualTo("sales.csv");
            assertThat(copy.getStringProperty("pumphouseReason")).isEqualTo("row 2");
            assertThat(copy.getStringProperty("pumphouseCode")).isEqualTo("BAD_VALUE");
            assertThat(copy.getStringProperty("pumphouseRun")).isEqualTo("run-7");
            assertThat(copy.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNamedTextBodyIsAFileInUtf8(Protocol protocol) throws Exception {
        RecordingInbox inbox = listen(FAILED);
        for (String text : List.of("a\r\né🚰\n", "é,🚰\n".repeat(100_000))) {
            upstream.send(protocol, queue, text, NAMED);

            assertThat(inbox.nextArrival().file()).isEqualTo(text.getBytes(UTF_8));
            assertThat(upstream.take(queue + ".failed").getBody(String.class)).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @EnumSource
    void parametersThatAreTooLargeOrNotUtf8AreRefused(Protocol protocol) throws Exception {
        RecordingInbox inbox = listen(DONE);
        String large = "x".repeat((1 << 20) + 1);
        upstream.send(protocol, queue, large, Map.of());
        upstream.send(protocol, queue, large.getBytes(UTF_8), Map.of());
        upstream.send(protocol, queue, "{\"a\":\"é\"}".getBytes(ISO_8859_1), Map.of());

        assertThat(refusal(inbox)).contains("larger than 1 MB");
        assertThat(refusal(inbox)).contains("larger than 1 MB");
        assertThat(refusal(inbox)).contains("not UTF-8");
    }

    @Test
    void stompTextThatTheBrokerGarbledIsRefused() throws Exception {
        RecordingInbox inbox = listen(DONE);
        upstream.stomp(queue, NAMED, "café".getBytes(ISO_8859_1));

        assertThat(refusal(inbox)).contains("not UTF-8");
    }

    @Test
    void aStompSenderMayPutQueueBeforeTheName() throws Exception {
        RecordingInbox inbox = listen(DONE);
        upstream.stomp("/queue/" + queue, Map.of("month", "3"), new byte[0]);

        assertThat(inbox.next().properties()).isEqualTo(Map.of("month", "3"));
    }

    @Test
    void anAmqpValueThatTheBrokerCannotConvertIsRefused() throws Exception {
        RecordingInbox inbox = listen(DONE);
        upstream.amqp(
                queue,
                org.apache.qpid.protonj2.client.Message.create(new int[] {1, 2}).property("fileName", "a"));

        assertThat(refusal(inbox)).contains("not text, bytes or a map");
    }

    @Test
    void mapEntriesArriveAsText() throws Exception {
        RecordingInbox inbox = listen(DONE);
        upstream.jms(queue, context -> {
            MapMessage message = context.createMapMessage();
            message.setDouble("total", 12345678.5);
            message.setObject("note", null);
            return message;
        });
        upstream.amqp(queue, org.apache.qpid.protonj2.client.Message.create(Map.of("month", 3)));

        assertThat(((MapBody) inbox.next().body()).entries())
                .containsEntry("total", "12345678.5")
                .containsEntry("note", null);
        assertThat(inbox.next().body()).isEqualTo(new MapBody(Map.of("month", "3")));
    }

    @Test
    void propertiesAloneAreAMessage() throws Exception {
        RecordingInbox inbox = listen(DONE);
        upstream.jms(queue, context -> {
            Message message = context.createMessage();
            message.setStringProperty("destination", "Oslo");
            message.setJMSCorrelationIDAsBytes(new byte[] {1});
            return message;
        });
        upstream.amqp(queue, org.apache.qpid.protonj2.client.Message.create().property("destination", "Oslo"));
        upstream.stomp(queue, Map.of("month", "3"), new byte[0]);

        for (Map<String, String> sent :
                List.of(Map.of("destination", "Oslo"), Map.of("destination", "Oslo"), Map.of("month", "3"))) {
            Delivery delivery = inbox.next();
            assertThat(delivery.properties()).isEqualTo(sent);
            assertThat(delivery.body()).isEqualTo(new JsonBody(""));
        }
    }

    @Test
    void aJavaObjectIsCopiedButNeverDeserialised() throws Exception {
        RecordingInbox inbox = listen(FAILED);
        upstream.jms(queue, context -> context.createObjectMessage(new Tripwire()));

        assertThat(refusal(inbox)).contains("serialised Java object");
        ObjectMessage copy = (ObjectMessage) upstream.take(queue + ".failed");
        assertThat(Tripwire.READS).hasValue(0);
        assertThat(copy.getObject()).isInstanceOf(Tripwire.class);
    }

    @Test
    void aCompressedFileIsInflatedAndItsDuplicateIdDoesNotDropTheCopy() throws Exception {
        RecordingInbox inbox = listen(FAILED);
        byte[] file = "a,b\n".repeat(100_000).getBytes(UTF_8);
        try (ActiveMQConnectionFactory factory =
                        new ActiveMQConnectionFactory(upstream.address().url() + "?compressLargeMessage=true");
                JMSContext context = factory.createContext(Upstream.USER, Upstream.PASSWORD)) {
            BytesMessage message = context.createBytesMessage();
            message.writeBytes(file);
            message.setStringProperty("fileName", "sales.csv");
            message.setStringProperty("_AMQ_DUPL_ID", "once");
            context.createProducer().send(context.createQueue(queue), message);
        }

        assertThat(inbox.nextArrival().file()).isEqualTo(file);
        Message copy = upstream.take(queue + ".failed");
        assertThat(copy.getBody(byte[].class)).isEqualTo(file);
        assertThat(copy.propertyExists("_AMQ_DUPL_ID")).isFalse();
    }

    @Test
    void propertiesTooLargeToCopyAreCountedAndDoNotBlockTheQueue() throws Exception {
        listen(FAILED);
        upstream.send(Protocol.AMQP, queue, "{}", Map.of("note", "n".repeat(300_000), "month", "3"));

        Message copy = upstream.take(queue + ".failed");
        assertThat(copy.getStringProperty("month")).isEqualTo("3");
        assertThat(copy.getIntProperty("pumphouseOmittedProperties")).isOne();
    }

    private static String refusal(RecordingInbox inbox) throws InterruptedException {
        return ((RefusedBody) inbox.next().body()).reason();
    }

    private static final class Tripwire implements Serializable {
        private static final long serialVersionUID = 1L;
        private static final AtomicInteger READS = new AtomicInteger();

        private void readObject(ObjectInputStream in) {
            READS.incrementAndGet();
        }
    }
}
