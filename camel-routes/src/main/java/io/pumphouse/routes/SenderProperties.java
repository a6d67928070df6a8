package io.pumphouse.routes;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;

/** Tells the properties that a sender set from those that protocols, the broker and Pumphouse add. */
final class SenderProperties {
    /** The id that an AMQP sender gave its message. */
    static final String AMQP_MESSAGE_ID = "NATIVE_MESSAGE_ID";

    private static final String[] RESERVED_PREFIXES = {"JMS", "_AMQ", "__AMQ", "pumphouse", AMQP_MESSAGE_ID};
    private static final SimpleString STOMP_DESTINATION = SimpleString.of("destination");
    private static final Set<String> STOMP_HEADERS = Set.of(
            "destination",
            "destination-type",
            "content-length",
            "content-type",
            "receipt",
            "transaction",
            "amqMessageId",
            "AMQ_SCHEDULED_DELAY",
            "AMQ_SCHEDULED_TIME");

    private SenderProperties() {}

    static Map<String, String> of(Message message) {
        boolean stomp = cameByStomp(message);
        Map<String, String> properties = new HashMap<>();
        for (SimpleString key : message.getPropertyNames()) {
            String name = key.toString();
            if (isReserved(name) || (stomp && isStompHeader(name))) {
                continue;
            }
            Object value = message.getObjectProperty(key);
            if (value != null) {
                properties.put(name, text(value));
            }
        }
        return Collections.unmodifiableMap(properties);
    }

    static boolean isReserved(String name) {
        for (String prefix : RESERVED_PREFIXES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    static boolean isStompHeader(String name) {
        return STOMP_HEADERS.contains(name);
    }

    /** Other senders may have a {@code destination} of their own, but only STOMP's repeats the address. */
    static boolean cameByStomp(Message message) {
        return message.getObjectProperty(STOMP_DESTINATION) instanceof SimpleString destination
                && destination.toString().endsWith(message.getAddress());
    }

    static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        if ((value instanceof Double || value instanceof Float) && Double.isFinite(((Number) value).doubleValue())) {
            return new BigDecimal(value.toString()).toPlainString();
        }
        return value.toString();
    }
}
