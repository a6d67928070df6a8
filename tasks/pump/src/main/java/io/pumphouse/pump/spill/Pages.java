package io.pumphouse.pump.spill;

import io.pumphouse.api.rows.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records in a few large arrays, which cost the garbage collector almost nothing. An address is a page and an offset. */
public final class Pages {
    private static final int SMALLEST = 4096;
    private static final int USUAL = 4 << 20;
    // Too large for the nursery, so it is made among the old objects and is never copied there.
    private static final int LARGEST = 64 << 20;

    private byte[][] pages = new byte[8][];
    private int[] used = new int[8];
    private int last;
    private int count;
    private long bytes = SMALLEST;
    private long spare;

    public Pages() {
        pages[0] = new byte[SMALLEST];
    }

    /** Adds a row's record, which may lack either part, and returns its address. */
    public long add(@Nullable Packed keys, @Nullable Packed rows, int row) {
        int keyLength = keys == null ? 0 : keys.end(row) - keys.start(row);
        int rowLength = rows == null ? 0 : rows.end(row) - rows.start(row);
        int at = reserve(Cursor.HEADER + keyLength + rowLength);
        byte[] page = pages[last];
        Words.put(page, at, Cursor.header(keyLength, rowLength));
        if (keys != null) {
            System.arraycopy(keys.data(), keys.start(row), page, at + Cursor.HEADER, keyLength);
        }
        if (rows != null) {
            System.arraycopy(rows.data(), rows.start(row), page, at + Cursor.HEADER + keyLength, rowLength);
        }
        return address(last, at);
    }

    public void add(Cursor record) {
        int size = record.end - record.start();
        int at = reserve(size);
        System.arraycopy(record.data, record.start(), pages[last], at, size);
    }

    private int reserve(int size) {
        if (pages[last].length - used[last] < size + Long.BYTES) {
            addPage(size + Long.BYTES);
        }
        count++;
        used[last] += size;
        return used[last] - size;
    }

    private void addPage(int least) {
        if (++last == pages.length) {
            pages = Arrays.copyOf(pages, 2 * last);
            used = Arrays.copyOf(used, 2 * last);
        }
        long size =
                bytes >= 2 * USUAL && spare >= 2L * LARGEST ? LARGEST : Math.min(USUAL, Math.max(SMALLEST, bytes / 4));
        pages[last] = new byte[Math.max(least, (int) size)];
        used[last] = 0;
        bytes += pages[last].length;
    }

    private static long address(int page, int offset) {
        return (long) page << Integer.SIZE | offset;
    }

    byte[] page(long address) {
        return pages[(int) (address >>> Integer.SIZE)];
    }

    public boolean hasKey(long address, Packed keys, int row) {
        byte[] page = page(address);
        int start = (int) address + Cursor.HEADER;
        int end = start + (int) Words.get(page, (int) address);
        return Arrays.equals(page, start, end, keys.data(), keys.start(row), keys.end(row));
    }

    /** Eight bytes of a record's key as a number that sorts as they do, without a sign. */
    long keyWord(long address, int depth) {
        byte[] page = page(address);
        int start = (int) address + Cursor.HEADER;
        return Long.reverseBytes(Words.getUpTo(page, start + depth, start + keyLength(address)));
    }

    int keyLength(long address) {
        return (int) Words.get(page(address), (int) address);
    }

    /** Fills in each record's address and the first word of its key. */
    void list(long[] addresses, long[] words) {
        int next = 0;
        for (int page = 0; page <= last; page++) {
            next = list(page, next, addresses, words);
        }
    }

    private int list(int page, int first, long[] addresses, long[] words) {
        int next = first;
        for (int at = 0; at < used[page]; at += Cursor.size(Words.get(pages[page], at))) {
            addresses[next] = address(page, at);
            words[next++] = keyWord(address(page, at), 0);
        }
        return next;
    }

    /** Says how much more the budget has room for. */
    void expectRoom(long room) {
        spare = room;
    }

    int count() {
        return count;
    }

    public long bytes() {
        return bytes;
    }

    void clear() {
        Arrays.fill(pages, 1, last + 1, null);
        last = 0;
        used[0] = 0;
        count = 0;
        bytes = SMALLEST;
    }

    /** The records in the order of their adding. */
    public Cursor cursor() {
        return new Cursor() {
            private int page;

            @Override
            public boolean next() {
                while (end == used[page]) {
                    if (page == last) {
                        return false;
                    }
                    page++;
                    end = 0;
                }
                pointAt(pages[page], end);
                return true;
            }
        };
    }
}
