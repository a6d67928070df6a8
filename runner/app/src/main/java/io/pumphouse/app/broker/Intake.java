package io.pumphouse.app.broker;

import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.persistence.StorageManager.LargeMessageExtension;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPLargeMessage;

/** Sees that whatever the broker accepts will survive a restart and can be delivered. */
final class Intake implements ActiveMQServerMessagePlugin {
    /** The broker converts an AMQP message in memory, through several copies, each time that it delivers it. */
    private static final long MAX_AMQP_SIZE = Runtime.getRuntime().maxMemory() / 16;

    @Override
    public void beforeSend(
            ServerSession session, Transaction transaction, Message message, boolean direct, boolean noAutoCreate)
            throws ActiveMQException {
        if (message instanceof AMQPLargeMessage && message.getPersistentSize() > MAX_AMQP_SIZE) {
            throw new ActiveMQException("an AMQP message may hold " + (MAX_AMQP_SIZE >> 20)
                    + " MB here; send the file over the core protocol, or give the worker a larger heap");
        }
        // STOMP and AMQP senders must ask for persistence, and few know it.
        if (!message.isDurable()) {
            message.setDurable(true);
            message.reencode();
            if (message instanceof LargeServerMessage large) {
                keepBody(large);
            }
        }
    }

    /** The body is already in a .tmp file, which a restart would delete, leaving an empty message. */
    private static void keepBody(LargeServerMessage message) throws ActiveMQException {
        if (message instanceof AMQPLargeMessage amqp) {
            amqp.setFileDurable(true);
        }
        try {
            message.getAppendFile().renameTo(message.getMessageID() + LargeMessageExtension.DURABLE.getExtension());
        } catch (Exception failure) {
            throw new ActiveMQException("the broker could not store the message: " + failure.getMessage());
        }
    }
}
