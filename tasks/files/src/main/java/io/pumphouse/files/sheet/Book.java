package io.pumphouse.files.sheet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Grid;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An open workbook of any format. Several of its sheets may be read at once, on different threads. */
public interface Book extends Closeable {
    /** {@code position} counts from 0. */
    record Sheet(int position, String name, boolean visible) {}

    List<Sheet> sheets();

    Grid open(Sheet sheet) throws IOException;

    static PumphouseException damaged(LocalFile file, String how) {
        return InputFiles.failure(
                ErrorCode.UNREADABLE_FILE, file, "the workbook is damaged: " + how + "; save or send it again");
    }
}
