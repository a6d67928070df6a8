package io.pumphouse.app.dts;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.app.Workshop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** dtexec and dtsrun. */
final class JobCommandsTest {
    @TempDir
    Path folder;

    private Workshop shop;
    private Path file;

    @BeforeEach
    void open() {
        shop = Workshop.sqlite(folder);
        shop.database().execute("create table results (id int, name text)");
        shop.beside("Night_Load.yaml", """
                name: Night_Load
                parameters:
                  region: { default: north }
                variables:
                  count: int
                steps:
                  - name: note
                    after: []
                    sql: { connection: warehouse, run: "insert into results values (:count, :region)" }
                """);
        file = folder.resolve("packages/Night_Load.yaml");
    }

    private String exits(int code, Object... words) {
        Cli result = shop.project().run(words);
        assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(code);
        return result.out() + result.err();
    }

    @Test
    void dtexecSetsValues() throws IOException {
        Path config = Files.writeString(folder.resolve("a.dtsConfig"), """
                <DTSConfiguration><Configuration Path="\\Package.Variables[User::count].Properties[Value]">
                <ConfiguredValue>2</ConfiguredValue></Configuration></DTSConfiguration>""");
        Path log = folder.resolve("run.log");

        exits(
                0,
                "dtexec",
                "-File",
                file,
                "/SET",
                "\\Package.Variables[User::count].Value;1",
                "/par",
                "$Package::region(String);\"a;${b}\"");
        String said = exits(
                0,
                "dtexec",
                "/sq",
                "\\Jobs\\Night Load",
                "/Conf",
                config,
                "/REPORTING",
                "E",
                "/MAXCONCURRENT",
                " -1 ",
                "/CHECKPOINTING",
                "OFF",
                "/L",
                "DTS.LogProviderTextFile;" + log);
        exits(0, "dtexec", "/F", file, "/Va");

        assertThat(shop.lines("select * from results order by id")).containsExactly("1|a;${b}", "2|north");
        assertThat(said).contains("no effect here: /Reporting");
        assertThat(log).content().contains("Night_Load");
    }

    @Test
    void runsLegacyFiles() throws IOException {
        Path rows = Files.writeString(folder.resolve("today.csv"), "5,five\n");
        Path bas = Files.writeString(
                folder.resolve("old.bas"),
                new Bas()
                        .global("My Region", "\"north\"")
                        .sql("note", "insert into results values (4, ?)")
                        .line("goPackage.Tasks(\"note Task\").InputGlobalVariableNames = \"My Region\"")
                        .text());
        Path pump = Files.writeString(
                folder.resolve("pump.bas"),
                new Bas()
                        .connection(2, "Flat File", "DTSFlatFile", "oConnection.DataSource = \"D:\\in.txt\"")
                        .task(
                                "load",
                                "DTSDataPumpTask",
                                Bas.ends("", "results") + "oCustomTask.SourceConnectionID = 2\n"
                                        + Bas.transformation("Copy", "Col001:129,Col002:129", "id:3,name:129", ""))
                        .text());

        exits(0, "dtsrun", "/F" + bas, "/a", "\"my region\":\"8\"=\"far south\"", "-Aunused:3=1", "/E");
        exits(0, "dtsrun", "/S", "(local)", "/NNight Load", "/A", "count:3=3");
        exits(0, "dtexec", "/f", pump, "/CONN", "\"Flat File\";" + rows);

        assertThat(shop.lines("select * from results order by id")).containsExactly("3|north", "4|far south", "5|five");
    }

    @Test
    void exitsAsTheOriginalsDo() throws IOException {
        Path binary = Files.writeString(folder.resolve("a.dts"), "x");
        exits(1, "dtexec", "/F", file, "/Conn", "warehouse;jdbc:sqlite:" + folder.resolve("empty.db"));
        exits(4, "dtexec", "/F", folder.resolve("none.dtsx"));
        exits(4, "dtsrun", "/N", "none");
        assertThat(exits(5, "dtsrun", "/F", binary)).contains("Visual Basic File");
        assertThat(exits(6, "dtexec", "/F", file, "/Decrypt", "hunter2"))
                .contains("/Decrypt")
                .doesNotContain("hunter2");
        assertThat(exits(6, "dtsrun", "/~Z0x12")).contains("/~Z is not supported");
        assertThat(exits(6, "dtexec", "/F", file, "/Par", "regoin;x")).contains("'region'");
        assertThat(exits(6, "dtexec", "/F", file, "/Set", "\\Package.Variables[count].Value"))
                .contains("semicolon");
    }
}
