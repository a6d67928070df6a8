package io.pumphouse.pump.spill;

import io.pumphouse.api.rows.Words;
import java.util.List;

/** Interleaves sorted records. Among equal keys, those of an earlier cursor come first. */
public final class MergeCursor extends Cursor {
    private final Cursor[] cursors;
    // The start of each cursor's key, which decides most comparisons.
    private final long[] words;
    private final int[] heap;
    private int size;
    private boolean started;

    public MergeCursor(List<Cursor> sorted) {
        cursors = sorted.toArray(new Cursor[0]);
        words = new long[cursors.length];
        heap = new int[cursors.length];
        for (int i = 0; i < cursors.length; i++) {
            if (advance(i)) {
                heap[size++] = i;
            }
        }
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place);
        }
    }

    @Override
    public boolean next() {
        if (started && size > 0) {
            if (!advance(heap[0])) {
                heap[0] = heap[--size];
            }
            sink(0);
        }
        started = true;
        if (size > 0) {
            pointAt(cursors[heap[0]].data, cursors[heap[0]].start());
        }
        return size > 0;
    }

    private boolean advance(int index) {
        Cursor cursor = cursors[index];
        boolean more = cursor.next();
        if (more) {
            words[index] = Long.reverseBytes(Words.getUpTo(cursor.data, cursor.keyStart, cursor.keyEnd));
        }
        return more;
    }

    private void sink(int from) {
        int sinking = heap[from];
        int place = from;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && precedes(heap[child + 1], heap[child])) {
                child++;
            }
            if (precedes(sinking, heap[child])) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = sinking;
    }

    private boolean precedes(int a, int b) {
        int order = words[a] == words[b] ? cursors[a].compareKey(cursors[b]) : Long.compareUnsigned(words[a], words[b]);
        return order == 0 ? a < b : order < 0;
    }
}
