package io.pumphouse.routes;

import io.pumphouse.api.delivery.Arrival;
import java.time.Instant;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.Message;
import org.jspecify.annotations.Nullable;

/** When a message came to the broker, and from whom. */
final class MessageArrival {
    static final String SENDER = "pumphouseSender";
    private static final int LONGEST_SENDER = 200;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private MessageArrival() {}

    static Arrival of(Message message) {
        long now = System.currentTimeMillis();
        Long received = message.getIngressTimestamp();
        // Unless the broker notes the time, there is only the sender's clock, which must not put a load in the future.
        long millis = received != null ? received : message.getTimestamp();
        // The broker's number for a message orders those of one millisecond.
        Instant time = Instant.ofEpochMilli(millis > 0 ? Math.min(millis, now) : now)
                .plusNanos(Math.floorMod(message.getMessageID(), NANOS_PER_MILLI));
        return new Arrival(time, sender(message));
    }

    /** Any client can write the property, so the login that the broker vouches for stands beside it. */
    private static @Nullable String sender(Message message) {
        String said = Objects.toString(message.getObjectProperty(SENDER), null);
        String words = said == null
                ? null
                : said.substring(0, Math.min(said.length(), LONGEST_SENDER)).replaceAll("\\p{Cc}", "_");
        String login = message.getValidatedUserID();
        if (login == null || login.equals(BrokerAddress.OWN_USER)) {
            return words;
        }
        return "broker user " + login + (words == null ? "" : ", for " + words);
    }
}
