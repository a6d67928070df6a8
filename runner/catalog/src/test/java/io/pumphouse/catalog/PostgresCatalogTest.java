package io.pumphouse.catalog;

import io.pumphouse.testkit.TestDatabase;
import io.pumphouse.testkit.TestPostgres;

class PostgresCatalogTest extends CatalogContract {
    @Override
    TestDatabase newDatabase() {
        return TestPostgres.shared().newDatabase();
    }
}
