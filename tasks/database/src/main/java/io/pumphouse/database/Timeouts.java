package io.pumphouse.database;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.settings.Name;
import java.time.Duration;

/** A connection's {@code timeout}. */
public final class Timeouts {
    private static final Duration USUAL = Duration.ofMinutes(10);
    private static final int BEATS_PER_TIMEOUT = 10;

    private Timeouts() {}

    /** How long the transaction of a silent worker lasts. */
    public static Duration of(Name name, ConnectionSettings settings) {
        Duration timeout = requireNonNullElse(settings.timeout(), USUAL);
        if (timeout.toSeconds() < 1 || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, name.location(), "the timeout is out of range; give 1s to 24h");
        }
        return timeout;
    }

    public static Duration heartbeat(Duration timeout) {
        return timeout.dividedBy(BEATS_PER_TIMEOUT);
    }
}
