package io.pumphouse.routes;

import io.pumphouse.api.delivery.Verdict;
import java.io.IOException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientProducer;
import org.apache.activemq.artemis.api.core.client.ClientSession;

/** Copies a rejected message, with the reason, to the failed queue. */
final class FailedCopy {
    static final String RUN = "pumphouseRun";
    static final String CODE = "pumphouseCode";
    static final String REASON = "pumphouseReason";

    /** The client cannot send a large message whose properties pass 100 KiB, and the queue would be stuck on it. */
    private static final int MAX_PROPERTIES_SIZE = 80 * 1024;

    private static final int MAX_REASON_LENGTH = 4000;

    private FailedCopy() {}

    static void send(
            ClientSession session, TriggerQueue queue, ClientMessage original, RawBody body, Verdict.Reject why)
            throws IOException, ActiveMQException {
        ClientMessage copy = CoreMessages.withBody(session, original.getType(), body.open());
        if (original.getUserID() != null) {
            copy.setUserID(original.getUserID());
        }
        int omitted = copyProperties(original, copy);
        String reason = why.reason();
        copy.putStringProperty(
                REASON, reason.length() > MAX_REASON_LENGTH ? reason.substring(0, MAX_REASON_LENGTH) + "..." : reason);
        copy.putStringProperty(CODE, why.code().name());
        copy.putStringProperty(RUN, why.run());
        if (omitted > 0) {
            copy.putIntProperty("pumphouseOmittedProperties", omitted);
        }
        try (ClientProducer producer = session.createProducer(queue.declareFailed(session))) {
            producer.send(copy);
        }
    }

    /** Returns how many did not fit. */
    private static int copyProperties(ClientMessage original, ClientMessage copy) {
        boolean stomp = SenderProperties.cameByStomp(original);
        int omitted = 0;
        for (SimpleString name : original.getPropertyNames()) {
            if (steersDelivery(name) || (stomp && SenderProperties.isStompHeader(name.toString()))) {
                continue;
            }
            copy.putObjectProperty(name, original.getObjectProperty(name));
            if (copy.getHeadersAndPropertiesEncodeSize() > MAX_PROPERTIES_SIZE) {
                copy.removeProperty(name);
                omitted++;
            }
        }
        return omitted;
    }

    /** A duplicate id, a schedule or a compression flag would make the broker drop, delay or garble the copy. */
    private static boolean steersDelivery(SimpleString name) {
        return name.toString().startsWith("_AMQ")
                && !name.equals(Message.HDR_GROUP_ID)
                && !name.equals(Message.HDR_CONTENT_TYPE);
    }
}
