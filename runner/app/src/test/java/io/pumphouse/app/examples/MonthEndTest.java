package io.pumphouse.app.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.Cli;
import io.pumphouse.app.LoopbackFtp;
import io.pumphouse.app.Project;
import io.pumphouse.app.WorkerProcess;
import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.ftpserver.ftplet.FtpException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the tutorial on PostgreSQL, with an FTP server, a mail server and a worker. */
class MonthEndTest {
    private static final String CHASE =
            "finance@example.com | Still waiting for March 2026 | Nothing has come from support.";
    private static final String EXPENSES =
            "select concat_ws(' ', region, centre, manager, to_char(month, 'Mon'), amount, source_row)"
                    + " from expenses where period = '2026-03-01' and department = '%s' order by centre, month";
    private static final String RESULTS = "select concat_ws(' ', centre, manager, kind, amount) from fact_result"
            + " join dim_centre using (centre) where valid_from = centre_from and period = '2026-03-01' order by kind, centre";
    private static final String CENTRES =
            "select concat_ws(' ', centre, manager, valid_from, valid_to) from dim_centre order by centre, valid_from";

    private final TestDatabase warehouse = TestPostgres.shared().newDatabase();
    private Project project;
    private LoopbackFtp ftp;
    private MailRoom mail;
    private WorkerProcess worker;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, FtpException {
        project = Examples.copy("month-end", folder);
        ftp = LoopbackFtp.start(folder.resolve("drops"), 0);
        mail = new MailRoom();
        Map<String, String> environment = Map.of(
                "WAREHOUSE_URL", warehouse.url(),
                "WAREHOUSE_USER", warehouse.user(),
                "WAREHOUSE_PASSWORD", warehouse.password(),
                "FTP_URL", "ftp://127.0.0.1:" + ftp.port(),
                "FTP_USER", LoopbackFtp.USER,
                "FTP_PASSWORD", LoopbackFtp.PASSWORD,
                "SMTP_URL", mail.url());
        // The commands that run inside this process cannot be given an environment.
        String settings = Pattern.compile("\\$\\{env:(\\w+).*}")
                .matcher(Files.readString(project.configuration()))
                .replaceAll(name -> "'" + environment.get(name.group(1)) + "'");
        project.write("pumphouse.yaml", settings + "broker: { port: 0 }\nhttp: { port: 0 }\n");
        for (String name : List.of("expenses", "orders")) {
            Examples.edit(project, "packages/" + name + ".yaml", "drop: { ", "drop: { poll: 200ms, ");
        }
        command("run", "set-up");
        command("validate", "--connect");
        worker = WorkerProcess.withProfile(project.configuration(), "servers");
        worker.awaitReady();
    }

    @AfterEach
    void stop() {
        Stream.ofNullable(worker).forEach(WorkerProcess::close);
        mail.close();
        ftp.close();
    }

    @Test
    void playsAWholeMonthEnd() throws IOException {
        refusesWhatDoesNotAddUp();
        List<String> sales = loadsSalesAndTheShop();
        chasesSupport();
        List<String> results = consolidatesWhenSupportArrives();
        List<String> centres = warehouse.column(CENTRES);
        List<String> support = expenses("support");

        upload("sales-corrected.xlsx", "expenses/sales");
        expectMails(thanks("sales", 8, "sales-corrected.xlsx"), ready("964.25"));
        assertThat(expenses("sales")).hasSameSizeAs(sales).startsWith("North N-100 m.reed Mar 1275.50 5");
        assertThat(warehouse.column(RESULTS)).hasSameSizeAs(results).startsWith("N-100 m.reed expenses -1275.50");

        List<String> correction =
                warehouse.column("select distinct run_id from expenses where source_file like '%corrected.xlsx'");
        assertThat(correction).hasSize(1);
        command("undo", correction.get(0), "--dry-run");
        assertThat(expenses("sales")).isNotEqualTo(sales);
        command("undo", correction.get(0));
        expectMails(ready("1,039.25"));
        assertThat(expenses("sales")).isEqualTo(sales);
        assertThat(expenses("support")).isEqualTo(support);
        assertThat(warehouse.column(RESULTS)).isEqualTo(results);
        assertThat(warehouse.column(CENTRES)).isEqualTo(centres);
    }

    private void refusesWhatDoesNotAddUp() throws IOException {
        upload("sales-mistyped.xlsx", "expenses/sales");
        expectMails(
                "sales@example.com | Please mend your expenses | expenses/sales/sales-mistyped.xlsx, sheet 'North', row 7,"
                        + " column 'Mar 2026': the total for region 'North' is 1510.75, but the 2 rows add up to 1330.75, which is 180.00 less");
        upload("shop-short.zip", "orders/shop");
        assertThat(expectMails("shop@example.com | Please mend your orders").get(0))
                .contains("the count is 5, but there are 4 rows")
                .endsWith(".xlsx");
        assertThat(warehouse.column("select centre from expenses union all select centre from orders"))
                .isEmpty();
    }

    private List<String> loadsSalesAndTheShop() throws IOException {
        upload("sales.xlsx", "expenses/sales");
        upload("shop.zip", "orders/shop");
        expectMails(
                thanks("sales", 8, "sales.xlsx"),
                "shop@example.com | Loaded your orders for March 2026 | 8 orders and lines");
        assertThat(expenses("sales"))
                .containsExactly(
                        "North N-100 m.reed Mar 1200.50 5",
                        "North N-100 m.reed Apr 1250.00 5",
                        "North N-100 m.reed May 1300.00 5",
                        "North N-110 j.okafor Mar 310.25 6",
                        "North N-110 j.okafor Apr 300.00 6",
                        "South S-200 l.marsh Mar 845.10 5",
                        "South S-200 l.marsh Apr 900.00 5",
                        "South S-200 l.marsh May 900.00 5");
        assertThat(
                        warehouse.column(
                                "select concat_ws(' ', period, order_id, centre, count(*), sum(amount)) from orders"
                                        + " join order_lines using (department, period, order_id) group by period, order_id, centre order by order_id"))
                .containsExactly(
                        "2026-03-01 7001 N-100 2 1540.50",
                        "2026-03-01 7002 S-200 1 2100.00",
                        "2026-03-01 7003 N-100 2 250.00");
        return expenses("sales");
    }

    private void chasesSupport() throws IOException {
        // A load has arrived once its run has ended, which is just after its mail.
        await().until(() -> command("arrivals")
                        .lines()
                        .filter(line -> line.contains(" arrived "))
                        .count()
                == 2);
        Examples.edit(
                project,
                "packages/consolidate.yaml",
                "FORMAT(DATEADD('month', -1, due), 'yyyy-MM') + '-01'",
                "\"'2026-03-01'\"");
        Examples.edit(project, "packages/consolidate.yaml", "0 17 5 * *", "* * * * * *");
        await().atMost(Duration.ofMinutes(1)).until(() -> mail.take().contains(CHASE));
        assertThat(warehouse.column(RESULTS)).isEmpty();
    }

    private List<String> consolidatesWhenSupportArrives() throws IOException {
        upload("support.xlsx", "expenses/support");
        expectMails(thanks("support", 6, "support.xlsx"), ready("1,039.25"));
        assertThat(command("arrivals")).containsPattern("support +arrived late");
        assertThat(warehouse.column(CENTRES))
                .containsExactly(
                        "N-100 t.brook 2026-01-01 2026-03-01",
                        "N-100 m.reed 2026-03-01",
                        "N-110 j.okafor 2026-03-01",
                        "N-300 p.lund 2026-03-01",
                        "S-200 l.marsh 2026-01-01",
                        "S-310 a.silva 2026-03-01");
        assertThat(warehouse.column(RESULTS))
                .containsExactly(
                        "N-100 m.reed expenses -1200.50",
                        "N-110 j.okafor expenses -310.25",
                        "N-300 p.lund expenses -400.00",
                        "S-200 l.marsh expenses -845.10",
                        "S-310 a.silva expenses -95.40",
                        "N-100 m.reed sales 1790.50",
                        "S-200 l.marsh sales 2100.00");
        return warehouse.column(RESULTS);
    }

    private List<String> expenses(String department) {
        return warehouse.column(EXPENSES.formatted(department));
    }

    private static String thanks(String department, int figures, String file) {
        return department + "@example.com | Loaded your expenses for March 2026 | " + figures
                + " figures from expenses/" + department + "/" + file + ".";
    }

    private static String ready(String profit) {
        return "finance@example.com | The results for March 2026 are ready | Sales less expenses come to " + profit
                + ".";
    }

    /** The next mails must start with these words, in any order. The deadline's reminders are passed over. */
    private List<String> expectMails(String... starts) {
        List<String> mails = new CopyOnWriteArrayList<>();
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            mail.take().stream().filter(next -> !next.equals(CHASE)).forEach(mails::add);
            assertThat(mails).as(worker.log()).hasSizeGreaterThanOrEqualTo(starts.length);
        });
        assertThat(mails).hasSameSizeAs(starts);
        for (String start : starts) {
            assertThat(mails).anySatisfy(one -> assertThat(one).startsWith(start));
        }
        return mails;
    }

    private void upload(String sample, String folder) throws IOException {
        FTPClient client = new FTPClient();
        client.connect("127.0.0.1", ftp.port());
        try (InputStream content = Files.newInputStream(project.folder().resolve("samples/" + sample))) {
            client.login(LoopbackFtp.USER, LoopbackFtp.PASSWORD);
            client.enterLocalPassiveMode();
            client.setFileType(FTPClient.BINARY_FILE_TYPE);
            assertThat(client.storeFile(folder + "/" + sample, content))
                    .as(client.getReplyString())
                    .isTrue();
        } finally {
            client.disconnect();
        }
    }

    private String command(String... words) {
        Cli result = project.run(Stream.concat(Stream.of(words), Stream.of("--profile", "servers"))
                .toArray());
        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        return result.out();
    }
}
