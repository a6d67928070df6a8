package io.pumphouse.app.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns. Widths are settled a page at a time, so any number of rows takes little memory. */
public final class TextTable {
    private static final int PAGE_ROWS = 1000;
    private static final int WIDEST_PADDED = 60;

    private final PrintWriter out;
    private final List<String> headings;
    private final IntPredicate alignsRight;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private boolean headed;

    public TextTable(PrintWriter out, List<String> headings, IntPredicate alignsRight) {
        this.out = out;
        this.alignsRight = alignsRight;
        this.widths = new int[headings.size()];
        this.headings = measure(headings);
    }

    public void add(List<? extends @Nullable Object> cells) {
        page.add(measure(cells));
        if (page.size() == PAGE_ROWS) {
            flush();
        }
    }

    public void flush() {
        if (!headed) {
            print(headings);
            print(Arrays.stream(widths).mapToObj("-"::repeat).toList());
            headed = true;
        }
        page.forEach(this::print);
        page.clear();
    }

    private List<String> measure(List<? extends @Nullable Object> cells) {
        List<String> texts = cells.stream()
                .map(cell -> Printable.line(Objects.toString(cell, "")))
                .toList();
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDED, texts.get(i).length()));
        }
        return texts;
    }

    private void print(List<String> cells) {
        StringJoiner line = new StringJoiner("  ");
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
            line.add(alignsRight.test(i) ? padding + cells.get(i) : cells.get(i) + padding);
        }
        out.println(line.toString().stripTrailing());
    }
}
