package io.pumphouse.pump.spill;

import java.util.Arrays;

/**
 * A stable sort of records' addresses, from the most significant bits of their keys down. It works on one word of each
 * key at a time, kept beside the address, and goes back to the records only where those words tie. It
 * sorts no further than it has been read, so whoever takes the rows can start early.
 */
final class RadixCursor extends Cursor {
    /** An address and a word, and as much again to move them through. */
    static final int BYTES_PER_RECORD = 4 * Long.BYTES;

    private static final int FEW = 32;
    private static final int MOST_BITS = 11;
    private static final int RANGE = 3;
    private static final int AHEAD = 64;
    private static final int CACHE_LINE = 64;

    private final Pages pages;
    private final long[] addresses;
    private final long[] words;
    private final long[] movedAddresses;
    private final long[] movedWords;
    private final int[] counts = new int[(1 << MOST_BITS) + 1];
    // Ranges still to sort, each as start, end and depth, with the earliest on top.
    private int[] ranges = new int[32 * RANGE];
    private int pending;
    private int next;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
    private int touched;

    RadixCursor(Pages pages) {
        this.pages = pages;
        addresses = new long[pages.count()];
        words = new long[addresses.length];
        movedAddresses = new long[addresses.length];
        movedWords = new long[addresses.length];
        pages.list(addresses, words);
        push(0, addresses.length, 0);
    }

    private void push(int from, int to, int depth) {
        if (to - from > 1) {
            if (pending == ranges.length) {
                ranges = Arrays.copyOf(ranges, 2 * pending);
            }
            ranges[pending++] = from;
            ranges[pending++] = to;
            ranges[pending++] = depth;
        }
    }

    private void sortNext() {
        int depth = ranges[--pending];
        int to = ranges[--pending];
        int from = ranges[--pending];
        if (to - from <= FEW) {
            insertionSort(from, to);
            deepenTies(from, to, depth);
            return;
        }
        Cancellation.check();
        long differing = differingBits(from, to);
        if (differing == 0) {
            deepen(from, to, depth);
        } else {
            int bits = Math.min(MOST_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(to - from));
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
            int mask = (1 << bits) - 1;
            count(from, to, shift, mask);
            pushBuckets(to, mask, depth);
            move(from, to, shift, mask);
        }
    }

    private long differingBits(int from, int to) {
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= words[i] ^ words[from];
        }
        return differing;
    }

    private void count(int from, int to, int shift, int mask) {
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            counts[(int) (words[i] >>> shift) & mask]++;
        }
    }

    /** Turns each count into the place where its bucket starts. */
    private void pushBuckets(int to, int mask, int depth) {
        int stop = to;
        for (int bucket = mask; bucket >= 0; bucket--) {
            int start = stop - counts[bucket];
            counts[bucket] = start;
            push(start, stop, depth);
            stop = start;
        }
    }

    private void move(int from, int to, int shift, int mask) {
        for (int i = from; i < to; i++) {
            int place = counts[(int) (words[i] >>> shift) & mask]++;
            movedWords[place] = words[i];
            movedAddresses[place] = addresses[i];
        }
        System.arraycopy(movedWords, from, words, from, to - from);
        System.arraycopy(movedAddresses, from, addresses, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            long address = addresses[i];
            int place = i;
            for (; place > from && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
                words[place] = words[place - 1];
                addresses[place] = addresses[place - 1];
            }
            words[place] = word;
            addresses[place] = address;
        }
    }

    private void deepenTies(int from, int to, int depth) {
        int stop = to;
        for (int start = to - 1; start >= from; start--) {
            if (start == from || words[start - 1] != words[start]) {
                if (stop - start > 1) {
                    deepen(start, stop, depth);
                }
                stop = start;
            }
        }
    }

    /** No key starts another, so if one of these ends in this word then all do, and they are equal. */
    private void deepen(int from, int to, int depth) {
        int deeper = depth + Long.BYTES;
        if (pages.keyLength(addresses[from]) > deeper) {
            for (int i = from; i < to; i++) {
                words[i] = pages.keyWord(addresses[i], deeper);
            }
            push(from, to, deeper);
        }
    }

    @Override
    public boolean next() {
        if (next == addresses.length) {
            return false;
        }
        if (next % AHEAD == 0) {
            int ahead = Math.min(addresses.length, next + AHEAD);
            while (pending > 0 && ranges[pending - RANGE] < ahead) {
                sortNext();
            }
            prefetch(ahead);
        }
        long address = addresses[next++];
        pointAt(pages.page(address), (int) address);
        return true;
    }

    /** The records lie all over memory, and reads that do not depend on one another miss the cache together. */
    private void prefetch(int to) {
        int sum = 0;
        for (int i = next; i < to; i++) {
            byte[] page = pages.page(addresses[i]);
            int at = (int) addresses[i];
            int last = page.length - 1;
            sum += page[at] + page[Math.min(last, at + CACHE_LINE)] + page[Math.min(last, at + 2 * CACHE_LINE)];
        }
        touched = sum;
    }
}
