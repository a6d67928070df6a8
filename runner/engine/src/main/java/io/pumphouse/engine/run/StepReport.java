package io.pumphouse.engine.run;

import io.pumphouse.api.Names;
import io.pumphouse.api.connection.Change;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.report.Report;
import io.pumphouse.api.report.ReportFormat;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.engine.model.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The report on one try at a step: which rows it rejected, and what their owner should do. */
final class StepReport {
    private final Site site;
    private final List<SentRows.SentFile> files = new ArrayList<>();
    private @Nullable RejectReport rejects;
    private @Nullable SentRows sent;

    StepReport(Site site) {
        this.site = site;
    }

    synchronized void reads(LocalFile file, Supplier<RowReader> again) {
        files.add(new SentRows.SentFile(file, again));
    }

    synchronized void add(RejectedRow row) {
        if (rejects == null) {
            rejects = new RejectReport(file("jsonl"));
        }
        rejects.add(row);
    }

    synchronized void discard() throws IOException {
        if (rejects != null) {
            rejects.close();
            Files.delete(rejects.file());
        }
    }

    /** Writes the report, if any row was rejected. Called again if a commit then fails. */
    synchronized Optional<Path> write(Step step, Job job, boolean loaded) throws IOException {
        if (rejects == null) {
            return Optional.empty();
        }
        rejects.close();
        ReportFormat format = site.run().runner().engine().reportFormat().orElse(null);
        site.run()
                .logbook()
                .reject(
                        site.place(),
                        rejects,
                        String.valueOf(file(format == null ? "jsonl" : format.extension())
                                .getFileName()));
        if (format == null) {
            return Optional.of(rejects.file());
        }
        if (sent == null) {
            sent = new SentRows(rejects.kept(), files, site.stop()::isStopped);
        }
        boolean isWhole = rejects.kept().size() == rejects.count();
        boolean returnable = loaded
                && isWhole
                && sent.soleFile()
                        .filter(file -> MendedRows.invite(site, step, job, file))
                        .isPresent();
        String advice = "%s of %s %s problems, marked in red. %s%s"
                .formatted(
                        rejects.count() == 1 ? "1 row" : rejects.count() + " rows",
                        Names.list(sent.parts().stream()
                                .map(part -> FileStore.nameOf(part.source()))
                                .distinct()
                                .toList()),
                        rejects.count() == 1 ? "has" : "have",
                        isWhole ? "" : "Only the first " + rejects.kept().size() + " are shown. ",
                        nextStep(job, loaded, returnable));
        Path file = file(format.extension());
        format.write(new Report(advice, MendedRows.ticket(site), sent.parts()), file);

        site.run().history().keepReport(site.run().start().id(), file, givenSource(sent));
        return Optional.of(file);
    }

    /** The name of the run's given file, if the step read it and every rejected row comes from it. */
    private @Nullable String givenSource(SentRows rows) {
        return files.stream()
                .map(SentRows.SentFile::file)
                .filter(site.run().arguments().files()::containsValue)
                .map(LocalFile::name)
                .filter(name ->
                        rows.parts().stream().allMatch(part -> part.source().equals(name)))
                .findFirst()
                .orElse(null);
    }

    private String nextStep(Job job, boolean loaded, boolean returnable) {
        if (returnable) {
            return "The other rows were loaded. Mend these here, save this workbook, and send it the way you sent the"
                    + " file: only these rows will be loaded. Delete a row that should not be loaded at all.";
        }
        if (!loaded) {
            return "Nothing was loaded. Mend them in your own file, not in this report, and send that file again.";
        }
        if (site.transaction() != null) {
            return "They were not loaded. Ask the load's operator whether the other rows were.";
        }
        return "The other rows were loaded. "
                + (!job.changes().isEmpty() && job.changes().stream().allMatch(Change::replaces)
                        ? "Mend these in your own file, not in this report, and send that file again."
                        : "Ask the load's operator how to send these; sending the whole file again may load the others twice.");
    }

    private Path file(String extension) {
        Place place = site.place();
        String name = site.run().start().id() + "-" + place.path().replace('/', '.')
                + (place.repeats() ? "-" + place.position() : "");
        return site.run().runner().reports().resolve(name + "." + extension);
    }
}
