package io.pumphouse.pump;

import io.pumphouse.testkit.TestPostgres;

class WritePostgresTableTest extends WriteTableTest {
    @Override
    Harness newHarness() {
        return new Harness(folder, TestPostgres.shared().newDatabase());
    }
}
