package io.pumphouse.routes.drop;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * One taking of a file. Its UUID holds the time, so that claims sort in arrival order, and a hash of the trigger's
 * queue, so that triggers can share a folder.
 */
record Claim(UUID id) implements Comparable<Claim> {
    static final String CLAIMED = "claimed";
    static final String DONE = "done";
    static final String FAILED = "failed";

    private static final DateTimeFormatter ARCHIVE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd/HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern SPELLING = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int COUNTER_BITS = 12;
    private static final long VERSION_7 = 0x7000;
    private static final AtomicLong LAST_TICK = new AtomicLong();

    static Claim next(String queue, Instant now) {
        long tick = LAST_TICK.updateAndGet(last -> Math.max(last + 1, now.toEpochMilli() << COUNTER_BITS));
        long high = ((tick >>> COUNTER_BITS) << Short.SIZE) | VERSION_7 | (tick & ((1 << COUNTER_BITS) - 1));
        long random = UUID.randomUUID().getLeastSignificantBits() >>> Integer.SIZE;
        return new Claim(new UUID(high, (random << Integer.SIZE) | Integer.toUnsignedLong(queue.hashCode())));
    }

    /** The claim with this id, if it is one of that queue's trigger. */
    static Optional<Claim> named(String id, String queue) {
        return Optional.of(id)
                .filter(SPELLING.asMatchPredicate())
                .map(UUID::fromString)
                .filter(uuid -> (int) uuid.getLeastSignificantBits() == queue.hashCode())
                .map(Claim::new);
    }

    Instant time() {
        return Instant.ofEpochMilli(id.getMostSignificantBits() >>> Short.SIZE);
    }

    /** Its time, with the count that orders the claims of one millisecond. */
    Instant exactTime() {
        return time().plusNanos(id.getMostSignificantBits() & ((1 << COUNTER_BITS) - 1));
    }

    /** The claim's own folder under claimed/, done/ or failed/. No other has the same, so nothing is overwritten. */
    String folder(String place) {
        return place + "/"
                + (place.equals(CLAIMED)
                        ? id
                        : ARCHIVE.format(time()) + "-"
                                + id.toString().substring(9, 28).replace("-", ""));
    }

    String file(String place, String path) {
        return folder(place) + "/" + path;
    }

    @Override
    public int compareTo(Claim other) {
        return id.compareTo(other.id);
    }

    @Override
    public String toString() {
        return id.toString();
    }
}
