package io.pumphouse.app.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Project;
import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptedExamplesTest {
    @TempDir
    Path folder;

    @Test
    void shippersOrders() throws IOException {
        Project project = Examples.copy("shippers-orders", folder);
        Examples.run(project, "set-up");
        Examples.run(project, "shippers-orders");

        assertThat(
                        project.column(
                                "select line || ' ' || shipper || ' ' || coalesce(orders, '-') || ' ' || coalesce(phone, '-') from shipper_report order by line"))
                .containsExactly(
                        "0 Orders by shipper - -",
                        "1 Harbour Freightways 3 555-0101",
                        "2 Meridian Parcels 2 unlisted",
                        "4 Valley Couriers 1 555-0104",
                        "5 Total 6 -");
        assertThat(project.column("select summary from pump_log"))
                .containsExactly("4 read, 1 mended, 5 stored, 3 batches; refused: Tidewater Cargo");
    }

    @Test
    void employeeReplication() throws IOException {
        TestDatabase branch = TestPostgres.shared().newDatabase();
        Project project = Examples.copy("employee-replication", folder);
        Examples.addTestProfile(project, "branch", branch);
        Examples.run(project, "set-up", "--profile", "test");
        Examples.run(project, "employee-replication", "--profile", "test");
        Examples.run(project, "employee-replication", "--profile", "test");

        assertThat(branch.column("select concat_ws(' ', code, role, office, salary) from employees order by code"))
                .containsExactly("E001 Buyer LIS 43500.00", "E003 Planner OSL 47250.50", "E004 Analyst OSL 40000.00");
        assertThat(branch.column("select concat_ws(' ', code, from_office, to_office) from transfers order by code"))
                .containsExactly("E003 LIS OSL", "E004 LIS OSL");
    }

    @Test
    void hrMart() throws IOException {
        Project project = Examples.copy("hr-mart", folder);
        Examples.run(project, "set-up");
        Examples.run(project, "hr-mart");
        Examples.run(project, "hr-mart");

        assertThat(
                        project.column(
                                "select code || ' ' || company || ' ' || role || ' ' || hired_on || ' ' || grade from employees order by code"))
                .containsExactly(
                        "P-101 publisher Editor 2015-03-02 senior",
                        "P-102 publisher Designer 2021-11-15 junior",
                        "P-103 publisher Rights Manager 2018-06-01 senior",
                        "T-001 trader Sales Director 2012-08-14 senior",
                        "T-002 trader Sales Representative 2020-01-06 junior");
    }
}
