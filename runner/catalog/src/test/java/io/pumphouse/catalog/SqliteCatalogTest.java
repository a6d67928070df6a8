package io.pumphouse.catalog;

import io.pumphouse.testkit.TestDatabase;

class SqliteCatalogTest extends CatalogContract {
    @Override
    TestDatabase newDatabase() {
        return TestDatabase.sqlite(folder.resolve("catalog.db"));
    }
}
