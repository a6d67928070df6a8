package io.pumphouse.files.sheet;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.grid.Range;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a workbook open while anything reads it, and opens it again for a reading that comes later. */
final class SharedBook {
    @FunctionalInterface
    interface Opener {
        Book open() throws IOException;
    }

    private final LocalFile file;
    private final Opener opener;
    private @Nullable Book book;
    private int holders;

    SharedBook(LocalFile file, Opener opener) {
        this.file = file;
        this.opener = opener;
    }

    /** Each call that returns is matched by one of {@link #release}. */
    synchronized Book hold() {
        if (book == null) {
            try {
                book = opener.open();
            } catch (IOException e) {
                throw InputFiles.failure(file, e);
            } catch (PumphouseException e) {
                throw e.orAt(Location.named(file.name()));
            }
        }
        holders++;
        return book;
    }

    synchronized void release() {
        if (--holders == 0) {
            Book last = requireNonNull(book);
            book = null;
            try {
                last.close();
            } catch (IOException e) {
                throw InputFiles.failure(file, e);
            }
        }
    }

    /** The sheet, which holds the workbook open until it is closed. */
    Grid open(Book.Sheet sheet) {
        Book held = hold();
        try {
            return new Holding(held.open(sheet));
        } catch (IOException | RuntimeException e) {
            release();
            throw PumphouseException.of(e).orAt(Location.named(file.name()));
        }
    }

    PumphouseException failure(ErrorCode code, String problem) {
        return InputFiles.failure(code, file, problem);
    }

    boolean holdsData(Book.Sheet sheet) {
        try (Grid grid = open(sheet)) {
            Cells cells = new Cells();
            grid.fill(cells);
            return cells.rows() > 0;
        }
    }

    private final class Holding implements Grid {
        private final Grid grid;
        private boolean isClosed;

        Holding(Grid grid) {
            this.grid = grid;
        }

        @Override
        public Origin origin() {
            return grid.origin();
        }

        @Override
        public boolean countsFields() {
            return false;
        }

        @Override
        public boolean fill(Cells cells) {
            return grid.fill(cells);
        }

        @Override
        public List<Range> merged() {
            return grid.merged();
        }

        @Override
        public double progress() {
            return grid.progress();
        }

        @Override
        public void close() {
            if (!isClosed) {
                isClosed = true;
                try {
                    grid.close();
                } finally {
                    release();
                }
            }
        }
    }
}
