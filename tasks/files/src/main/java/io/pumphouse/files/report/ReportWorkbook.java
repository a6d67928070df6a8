package io.pumphouse.files.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.report.Report;
import io.pumphouse.api.report.ReportFormat;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.xlsx.XlsxFormat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.Workbook;

/** Reports as Excel workbooks. The ticket is a custom property, which spreadsheet programs keep when they save. */
public final class ReportWorkbook implements ReportFormat {
    private static final String PROPERTY = "PumphouseReport";
    private static final String PROPERTIES_PART = "docProps/custom.xml";
    private static final int LONGEST_PROPERTIES = 1 << 20;
    private static final Pattern TICKET = Pattern.compile("name=\"" + PROPERTY + "\"[^<]*<[^>]*>([\\w-]+)<");

    @Override
    public String extension() {
        return "xlsx";
    }

    @Override
    public void write(Report report, Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
                Workbook workbook = new Workbook(out, "Pumphouse", null)) {
            workbook.properties()
                    .setTextProperty(
                            PROPERTY,
                            Base64.getUrlEncoder()
                                    .withoutPadding()
                                    .encodeToString(report.ticket().getBytes(UTF_8)));
            int number = 0;
            for (Report.Part part : report.parts()) {
                String name = report.parts().size() == 1 ? "Rows to mend" : "Rows to mend " + ++number;
                new ReportSheet(workbook.newWorksheet(name)).write(report.advice(), part);
            }
        }
    }

    @Override
    public Optional<String> ticketOf(Specimen file) {
        if (!file.isZip()) {
            return Optional.empty();
        }
        try (ZipFile zip = new ZipFile(file.file().path().toFile(), ISO_8859_1)) {
            ZipEntry part = zip.getEntry(PROPERTIES_PART);
            Matcher ticket = TICKET.matcher(
                    part == null ? "" : new String(zip.getInputStream(part).readNBytes(LONGEST_PROPERTIES), UTF_8));
            return ticket.find()
                    ? Optional.of(new String(Base64.getUrlDecoder().decode(ticket.group(1)), UTF_8))
                    : Optional.empty();
        } catch (IOException | IllegalArgumentException damaged) {
            // Whoever reads its rows says what is wrong with it.
            return Optional.empty();
        }
    }

    @Override
    public RowReader readRows(LocalFile report) {
        int heading = ReportSheet.HEADING_ROW + 1;
        try (RowReader notes = read(report, "A" + heading + ":B" + heading)) {
            if (notes.schema().names().indexOf(Report.PROBLEMS_HEADING) != 1) {
                throw InputFiles.failure(
                        ErrorCode.AMBIGUOUS_LAYOUT,
                        report,
                        "this report has lost its first rows or columns; mend a fresh copy, and change only the rows' own cells");
            }
        }
        return read(report, "C" + heading + ":XFD");
    }

    private static RowReader read(LocalFile report, String range) {
        return new XlsxFormat().read(report, ReadOptions.of(range, null));
    }
}
