package io.pumphouse.api.report;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.rows.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;

/** Keeps a {@link Report} in a file that its reader can mend and send back. Found by {@link ServiceLoader}. */
public interface ReportFormat {
    static Optional<ReportFormat> installed() {
        return ServiceLoader.load(ReportFormat.class).findFirst();
    }

    String extension();

    void write(Report report, Path file) throws IOException;

    /** The report's ticket, if this file is one. Quick for any other file. */
    Optional<String> ticketOf(Specimen file);

    /** The rows of a report of one part, with the columns of the file that they came from. */
    RowReader readRows(LocalFile report);
}
