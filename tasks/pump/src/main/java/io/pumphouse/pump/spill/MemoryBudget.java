package io.pumphouse.pump.spill;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The memory that all of a process's nodes may hold rows in. A node that is refused more writes its rows to disk. */
public final class MemoryBudget {
    private static final String VARIABLE = "PUMPHOUSE_ROW_MEMORY";
    private static final long MOST_GUARANTEED = 2 << 20;
    private static @Nullable MemoryBudget shared;

    private long limit;
    private long held;

    MemoryBudget(long limit) {
        this.limit = limit;
    }

    public static synchronized MemoryBudget shared() {
        if (shared == null) {
            shared = new MemoryBudget(
                    parse(System.getenv(VARIABLE), Runtime.getRuntime().maxMemory()));
        }
        return shared;
    }

    static long parse(@Nullable String setting, long heap) {
        if (setting == null || setting.isBlank()) {
            return heap / 2;
        }
        Matcher parts = Pattern.compile("(\\d{1,9}) ?(%|[kmg]b?)")
                .matcher(setting.strip().toLowerCase(Locale.ROOT));
        long bytes = 0;
        if (parts.matches()) {
            long number = Long.parseLong(parts.group(1));
            int unit = "%kmg".indexOf(parts.group(2).charAt(0));
            bytes = unit == 0 ? heap / 100 * Math.min(number, 101) : number << (10 * unit);
        }
        if (bytes <= 0 || bytes > heap) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    Location.named(VARIABLE),
                    RowErrors.quote(setting) + " is not a part of Java's heap of " + (heap >> 20)
                            + " MB; give a size such as 256m, or a share such as 25%");
        }
        return bytes;
    }

    /** For a program that embeds the engine. Returns the limit that was in force. */
    public synchronized long limitTo(long bytes) {
        long previous = limit;
        limit = bytes;
        return previous;
    }

    public synchronized long limit() {
        return limit;
    }

    public synchronized long held() {
        return held;
    }

    public Share newShare() {
        return new Share();
    }

    /** What one holder has taken. */
    public final class Share implements AutoCloseable {
        private long own;

        /**
         * Records that the holder now has this much, and says whether it may keep it. It may have half of what the
         * others leave, so that there is room for whoever comes next, and always a little, so that nobody waits.
         */
        public boolean hold(long bytes) {
            synchronized (MemoryBudget.this) {
                held += bytes - own;
                own = bytes;
                return spare() >= 0;
            }
        }

        /** How much more it could hold now. */
        long spare() {
            synchronized (MemoryBudget.this) {
                return Math.max((limit - held + own) / 2, Math.min(limit / 16, MOST_GUARANTEED)) - own;
            }
        }

        /** Gives everything back. The share can be used again. */
        @Override
        public void close() {
            hold(0);
        }
    }
}
