package io.pumphouse.app.output;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.component.RowCounts;
import io.pumphouse.engine.run.Run;
import io.pumphouse.engine.run.RunListener;
import io.pumphouse.engine.run.StepRecord;
import java.util.List;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Draws a bar on standard error for a step that takes long enough to need one. */
public final class ProgressDisplay implements RunListener {
    private static final int PARTS = 1000;
    private static final int REDRAW_MILLIS = 200;
    private static final int WIDTH = 79;

    private @Nullable Thread painter;

    /** One for a terminal, and none for a pipe or a file. */
    @SuppressWarnings("SystemConsoleNull")
    public static List<RunListener> ifOnTerminal() {
        return System.console() == null ? List.of() : List.of(new ProgressDisplay());
    }

    @Override
    public void stepStarted(Run run, String step, RowCounts counts) {
        painter = new Thread(() -> paint(step, counts), "progress");
        painter.setDaemon(true);
        painter.start();
    }

    @Override
    public void stepEnded(Run run, StepRecord step) {
        try {
            requireNonNull(painter).interrupt();
            painter.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void paint(String step, RowCounts counts) {
        if (!pause()) {
            return;
        }
        try (ProgressBar bar = new ProgressBarBuilder()
                .setTaskName(step)
                // The default opens the terminal with JLine, after which Ctrl-C kills the process without cancelling.
                .setConsumer(new DelegatingProgressBarConsumer(line -> System.err.print("\r" + line), WIDTH))
                .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .setUnit("%", PARTS / 100)
                .continuousUpdate()
                .clearDisplayOnFinish()
                .build()) {
            do {
                bar.maxHint(Double.isNaN(counts.progress()) ? -1 : PARTS);
                bar.stepTo(Math.round(counts.progress() * PARTS));
                bar.setExtraMessage(Printable.count(counts.read().get(), "row"));
            } while (pause());
        }
    }

    /** False once the step has ended. */
    private static boolean pause() {
        try {
            Thread.sleep(REDRAW_MILLIS);
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }
}
