package io.pumphouse.routes;

import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientRequestor;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSession.QueueQuery;
import org.apache.activemq.artemis.api.core.management.ManagementHelper;
import org.apache.activemq.artemis.api.core.management.ResourceNames;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A queue whose messages start loads, {@code concurrency} at a time, and the queue for those that fail. */
record TriggerQueue(String name, int concurrency) {
    static final String FAILED_SUFFIX = ".failed";

    private static final Logger LOG = LoggerFactory.getLogger(TriggerQueue.class);
    private static final String MANAGEMENT_ADDRESS = "activemq.management";
    private static final long MANAGEMENT_TIMEOUT_MILLIS = 10_000;

    /** Whether {@code queue} is the trigger queue or the failed queue of any worker on this broker. */
    static boolean isInUse(ClientSession session, SimpleString queue) throws ActiveMQException {
        return queue.toString().endsWith(FAILED_SUFFIX)
                || session.queueQuery(queue.concat(FAILED_SUFFIX)).isExists();
    }

    /** An exclusive queue feeds one consumer and keeps the others on standby: one at a time, across workers. */
    private boolean exclusive() {
        return concurrency == 1;
    }

    /** Creates both queues where they are missing, and says whether the trigger queue suits the concurrency. */
    boolean declare(ClientSession session) throws ActiveMQException {
        declareFailed(session);
        return Boolean.TRUE.equals(declare(session, name, exclusive()).isExclusive()) == exclusive();
    }

    /** The address of the failed queue. The broker would drop a message sent to it if it had been deleted. */
    SimpleString declareFailed(ClientSession session) throws ActiveMQException {
        return declare(session, name + FAILED_SUFFIX, false).getAddress();
    }

    static QueueQuery declare(ClientSession session, String name, boolean exclusive) throws ActiveMQException {
        SimpleString queue = SimpleString.of(name);
        QueueQuery found = session.queueQuery(queue);
        if (found.isExists()) {
            return found;
        }
        try {
            session.createQueue(QueueConfiguration.of(queue)
                    .setRoutingType(RoutingType.ANYCAST)
                    .setDurable(true)
                    .setAutoCreateAddress(true)
                    .setPurgeOnNoConsumers(false)
                    .setExclusive(exclusive));
        } catch (ActiveMQQueueExistsException raced) {
            LOG.debug("Another worker created {} first", name);
        }
        return session.queueQuery(queue);
    }

    /** Makes an existing queue suit the concurrency, or warns if this login may not. */
    void adjust(ClientSession session) throws ActiveMQException {
        QueueQuery found = session.queueQuery(SimpleString.of(name));
        // An update that leaves out the filter removes it.
        QueueConfiguration change = QueueConfiguration.of(name)
                .setAddress(found.getAddress())
                .setFilterString(found.getFilterString())
                .setExclusive(exclusive());
        if (!update(session, change)) {
            LOG.warn(
                    "Queue {} {}; set exclusive=\"{}\" on it, or let this user manage the broker",
                    name,
                    exclusive() ? "keeps its order only while it has one worker" : "runs one load at a time",
                    exclusive());
        }
    }

    private static boolean update(ClientSession session, QueueConfiguration change) {
        try (ClientRequestor requestor = new ClientRequestor(session, MANAGEMENT_ADDRESS)) {
            // Durable, so that a refusal comes back at once.
            ClientMessage request = session.createMessage(true);
            ManagementHelper.putOperationInvocation(request, ResourceNames.BROKER, "updateQueue", change.toJSON());
            ClientMessage answer = requestor.request(request, MANAGEMENT_TIMEOUT_MILLIS);
            return answer != null && ManagementHelper.hasOperationSucceeded(answer);
        } catch (Exception refused) {
            LOG.debug("The broker did not update {}", change.getName(), refused);
            return false;
        }
    }
}
