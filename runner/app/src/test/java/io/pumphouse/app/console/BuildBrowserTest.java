package io.pumphouse.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The debugger and the import wizard, as an author uses them. */
class BuildBrowserTest extends InBrowser {
    @Test
    void stopsAtABreakpointAndLooksAtRows(@TempDir Path folder) throws IOException {
        console.addPackage("watched", DebugTest.PACKAGE.formatted("watched"));
        browser.open(console.login(Role.DESIGNER), "/design");
        browser.click("Debug watched");
        browser.click("Stop before count");
        browser.screenshot("debug-empty");
        browser.click("Start");
        browser.see("add \"file\"");

        browser.upload(Files.writeString(folder.resolve("rows.csv"), DebugTest.ROWS));
        browser.click("Start");
        browser.see("Paused before count");
        browser.fill("Expression to watch", "load.rowsWritten * 111");
        browser.click("Watch");
        browser.see("333");
        browser.screenshot("debug-paused");
        browser.click("load");
        browser.click("Rows into write");
        browser.see("<b>two</b>");
        browser.screenshot("debug-rows");

        browser.find(".page > header button:nth-of-type(2)").sendKeys(Keys.ENTER);
        browser.see("Paused before last");
        browser.press(Keys.ENTER);
        browser.see("Nothing was committed", "would gain 3 rows");
        browser.click("Edit");
        browser.see("All saved");

        browser.click("Debug");
        browser.click("Stop before load");
        browser.upload(folder.resolve("rows.csv"));
        browser.choose("Run with", "A real run");
        browser.click("Start");
        browser.see("Paused before load");
        browser.click("Runs");
        Operating history = new Operating(console.login(Role.VIEWER));
        history.until(history.runs("packageName=watched").get(0), "cancelled");
    }

    @Test
    void importsAFileAndSavesThePackage(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("Price List.csv"),
                "Item;Net price;Since;Memo ${x}\ntea;1,50;05/06/2027;a\nrice;2,25;06/06/2027;b\n");
        browser.open(console.login(Role.DESIGNER), "/import");
        browser.see("1. Source");
        browser.screenshot("import-empty");
        browser.upload(file);
        browser.click("Preview");
        browser.see("Net price", "2,25");
        browser.fill("Type of Since", "date");
        browser.fill("Destination of Item", "product");
        browser.click("Memo ${x}");
        browser.click("Run");
        browser.see("Nothing was copied", "Since");
        browser.screenshot("import-failing");

        browser.fill("Format of Since", "dd/MM/yyyy");
        browser.click("Run");
        browser.see("Rows copied: 2");
        browser.screenshot("import-full");
        browser.click("Save as a package");
        console.project().write("packages/elsewhere/held.yaml", DebugTest.PACKAGE.formatted("taken"));
        browser.fill("Package name", "taken");
        browser.click("Save");
        browser.see("holds a package named");
        browser.fill("Package name", "load-price_list");
        browser.click("Save");
        browser.see("Saved as load-price_list");

        assertThat(console.project()
                        .run("run", "load-price_list", "--set", "file=" + file)
                        .exit())
                .isZero();
        assertThat(console.project().column("select product || ' ' || net_price || ' ' || since from price_list"))
                .containsExactly(
                        "tea 1.50 2027-06-05", "rice 2.25 2027-06-06", "tea 1.50 2027-06-05", "rice 2.25 2027-06-06");
    }

    @Test
    void exportsATableToAFile() {
        console.project().run("sql", "warehouse", "create table exported as select 7 as n, 'seven' as word");
        Login author = console.login(Role.DESIGNER);
        browser.open(author, "/import");
        browser.choose("Read from", "A table in warehouse");
        browser.choose("Source table", "exported");
        browser.click("Preview");
        browser.choose("Write to", "inbox");
        browser.fill("File name", "exported.csv");
        browser.click("Run");
        browser.see("Rows copied: 1");
        browser.choose("Read from", "A file");
        browser.seeNo("3. Destination");

        assertThat(console.project().folder().resolve("inbox/exported.csv")).hasContent("n,word\n7,seven\n");
        String run = new Operating(author).runs("packageName=import").get(0);
        assertThat(author.get("/api/runs/" + run).text()).contains("import wizard", "console user " + author.name());
    }
}
