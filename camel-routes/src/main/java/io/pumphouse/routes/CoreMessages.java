package io.pumphouse.routes;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.utils.UUIDGenerator;

/** Makes persistent messages that never expire, in the forms that JMS, AMQP and STOMP receivers understand. */
final class CoreMessages {
    private CoreMessages() {}

    static ClientMessage text(ClientSession session, String text) {
        ClientMessage message = create(session, Message.TEXT_TYPE);
        message.getBodyBuffer().writeNullableSimpleString(SimpleString.of(text));
        return message;
    }

    /** A large {@code body} is read while the message is sent, so it must stay open until then. */
    static ClientMessage withBody(ClientSession session, byte type, InputStream body) throws IOException {
        ClientMessage message = create(session, type);
        byte[] start = body.readNBytes(ActiveMQClient.DEFAULT_MIN_LARGE_MESSAGE_SIZE);
        return start.length < ActiveMQClient.DEFAULT_MIN_LARGE_MESSAGE_SIZE
                ? message.writeBodyBufferBytes(start)
                : message.setBodyInputStream(new SequenceInputStream(new ByteArrayInputStream(start), body));
    }

    private static ClientMessage create(ClientSession session, byte type) {
        ClientMessage message = session.createMessage(type, true);
        message.setUserID(UUIDGenerator.getInstance().generateUUID());
        return message;
    }
}
