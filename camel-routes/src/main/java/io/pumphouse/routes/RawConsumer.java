package io.pumphouse.routes;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.JMSExceptionHelper;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that neither decodes nor acknowledges what it receives. Artemis's own does both, so a huge or malformed
 * body fails before it can be rejected, and a message given back at a stop uses up one of its delivery attempts.
 */
final class RawConsumer implements MessageConsumer {
    private final ClientSession session;
    private final ClientConsumer consumer;
    private boolean holdsMessage;

    RawConsumer(ClientSession session, String queue) throws ActiveMQException {
        this.session = session;
        this.consumer = session.createConsumer(queue);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) throws JMSException {
        try {
            return hold(consumer.receive(timeoutMillis));
        } catch (ActiveMQException failure) {
            throw JMSExceptionHelper.convertFromActiveMQException(failure);
        }
    }

    private synchronized @Nullable Message hold(@Nullable ClientMessage message) {
        holdsMessage = message != null && !consumer.isClosed();
        return holdsMessage ? new ActiveMQMessage(message, session) : null;
    }

    /** Notes that the transaction of the last message has ended. */
    synchronized void release() {
        holdsMessage = false;
    }

    /** Ends a wait for a message, from another thread. Closing a busy consumer would give its message away. */
    synchronized void closeIfIdle() throws JMSException {
        if (!holdsMessage) {
            close();
        }
    }

    boolean isClosed() {
        return consumer.isClosed();
    }

    @Override
    public void close() throws JMSException {
        try {
            consumer.close();
        } catch (ActiveMQException failure) {
            throw JMSExceptionHelper.convertFromActiveMQException(failure);
        }
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return receive(0);
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return receive(1);
    }

    @Override
    public @Nullable String getMessageSelector() {
        return null;
    }

    @Override
    public @Nullable MessageListener getMessageListener() {
        return null;
    }

    @Override
    public void setMessageListener(MessageListener listener) {
        throw new UnsupportedOperationException("this consumer is polled");
    }
}
