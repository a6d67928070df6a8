package io.pumphouse.app.sql;

import io.pumphouse.app.Workshop;
import io.pumphouse.testkit.TestDatabase;
import java.nio.file.Path;

class DuckDbStatementsTest extends StatementsContract {
    @Override
    Workshop open(Path folder) {
        return Workshop.on(TestDatabase.duckDb(folder.resolve("warehouse.duckdb")), folder);
    }

    @Override
    String selfCommitting() {
        return "checkpoint";
    }

    @Override
    boolean hasSavepoints() {
        return false;
    }
}
