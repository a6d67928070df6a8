package io.pumphouse.pump.spill;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The memory that all of a process's nodes may hold rows in. A node that is refused more writes its rows to disk. */
public final class MemoryBudget {

    private static final long MOST_GUARANTEED = 2 << 20;
    private static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

    private volatile Path spillFolder = temporaryFolder();
    private long limit;
    private long held;

    MemoryBudget(long limit) {
        this.limit = limit;
    }

    public static MemoryBudget shared() {
        return SHARED;
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Null stands for Java's temporary folder. */
    public void spillTo(@Nullable Path folder) {
        spillFolder = folder == null ? temporaryFolder() : folder;
    }

    Path spillFolder() {
        return spillFolder;
    }

    /** The bytes that a size, or a share of the heap, comes to. */
    public static long parse(String setting, long heap) {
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
                    null,
                    RowErrors.quote(setting) + " is not a part of Java's heap of " + (heap >> 20)
                            + " MB; give a size such as 256m, or a share such as 25%");
        }
        return bytes;
    }

    /** Returns the limit that was in force. */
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
