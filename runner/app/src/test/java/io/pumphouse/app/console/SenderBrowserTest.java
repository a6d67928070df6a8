package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.User;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SenderBrowserTest extends InBrowser {
    @TempDir
    Path folder;

    private void send(Path file) {
        browser.upload(file);
        browser.click("Send");
    }

    private Path workbook(String name, String net) throws IOException {
        List<List<String>> rows = List.of(
                List.of("Spent on", "Vendor", "Centre", "Net"),
                List.of("2026-03-02", "City Cabs", "TRAVEL", "23.40"),
                List.of("2026-03-04", "Paper & Pixel", "OFFICE", net));
        try (OutputStream out = Files.newOutputStream(folder.resolve(name));
                Workbook workbook = new Workbook(out, "test", null)) {
            Worksheet sheet = workbook.newWorksheet("March");
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                    sheet.value(row, column, rows.get(row).get(column));
                }
            }
        }
        return folder.resolve(name);
    }

    @Test
    void aDepartmentGetsTheReportOnABadWorkbookAndLoadsTheMendedOne() throws IOException {
        browser.open(
                console.login(
                        new User("estates", Role.SENDER, List.of("monthly-expenses"), Map.of("department", "estates"))),
                "/");
        browser.see("You have sent nothing yet", "department estates");
        browser.screenshot("send-empty");

        send(workbook("march.xlsx", "<b>lots</b>"));
        browser.see("not loaded", "<b>lots</b>");
        Path report = browser.download("Download the report", "march-report.xlsx");
        assertThat(console.project().run("preview", report).out()).contains("<b>lots</b>");
        browser.screenshot("send-failed");

        Path mended = workbook("march.xlsx", "42.99");
        send(mended);
        browser.see("2 rows loaded", "Earlier files");
        send(mended);
        browser.see("not loaded a second time");
        browser.click("Switch between light and dark");
        browser.screenshot("send-loaded-dark");
        assertThat(console.project().column("select vendor from expenses where department = 'estates'"))
                .containsExactlyInAnyOrder("CITY CABS", "PAPER & PIXEL");
    }

    @Test
    void aLoginWithoutAPackageSaysSo() throws IOException {
        browser.open(console.login(Role.SENDER, "no-such-package"), "/");
        browser.see("its package is missing or invalid");
        browser.screenshot("send-unready");
    }
}
