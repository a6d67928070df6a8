package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class OperateBrowserTest extends InBrowser {
    private static final String HOSTILE = "<img src=x onerror=document.title='taken'>";

    @Test
    void anOperatorFindsAFailedRunAndRetriesItByKeyboard() throws IOException {
        console.addPackage("ob-retry", """
                name: ob-retry
                parameters: { n: int }
                triggers: [{ queue: ob.retry }]
                steps: [{ name: note, sql: { connection: warehouse, run: "insert into ob_later values (:n)" } }]
                """);
        Operating operator = new Operating(console.login(Role.OPERATOR, "ob-retry"));
        browser.open(operator.login(), "/overview");
        browser.see("No failure needs attention");
        operator.send("ob.retry", "n=7");
        Operating.patiently().until(() -> !operator.failed().isEmpty());
        browser.click("Failed messages");
        browser.see("ob_later");
        browser.click(operator.failed().get(0));
        browser.click("Undo");
        browser.click("Dry run");
        browser.see("it has loaded nothing that can be undone");
        browser.press(Keys.ESCAPE);

        operator.sql("create table ob_later (n int)");
        browser.click("Retry");
        browser.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
        browser.see("succeeded");
        browser.click("Log");
        browser.see("Attempt 1", "ob_later", "Attempt 2");
        assertThat(console.project().column("select n from ob_later")).containsExactly("7");
        Operating.patiently().until(() -> operator.failed().isEmpty());

        browser.click("Queues");
        browser.click("Pause");
        browser.see("paused");
        browser.click("Trends");
        browser.see("Rows written");
    }

    @Test
    void aHostileValueFromAFileStaysText(@TempDir Path folder) throws IOException {
        console.addPackage("ob-hostile", """
                name: ob-hostile
                parameters: { file: file, note: string }
                steps:
                  - name: load
                    flow:
                      - read: { file: "${file}", columns: { n: int } }
                      - write: { connection: warehouse, table: ob_rows, create: true }
                """);
        browser.open(console.login(Role.OPERATOR, "ob-hostile"), "/start?packageName=gone");
        browser.see("no valid package gone");
        browser.choose("Package", "ob-hostile");
        browser.upload(Files.writeString(folder.resolve("<b>in.csv"), "n\n1\n2\n" + HOSTILE + "\n"));
        browser.fill("note", "it's $(here)");
        browser.see("pumphouse run ob-hostile --set 'file=<b>in.csv' --set 'note=it'\\''s $(here)'");
        browser.click("Run");
        browser.see("failed", "2 rows");
        browser.click("Rejected rows");
        browser.see(HOSTILE, "<b>in.csv", "Download the report");
        assertThat(browser.driver().findElements(By.cssSelector("main img, main b")))
                .isEmpty();

        browser.click("Runs");
        browser.fill("Run id, file name or parameter value", "no such file" + Keys.ENTER);
        browser.see("No run matches");
        browser.fill("Run id, file name or parameter value", "<B>IN" + Keys.ENTER);
        browser.see("<b>in.csv, note = it's $(here)");
        assertThat(browser.driver().findElements(By.cssSelector("main img, main b")))
                .isEmpty();
    }
}
