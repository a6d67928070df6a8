package io.pumphouse.app.sql;

import java.nio.file.Path;
import io.pumphouse.app.Workshop;

class SqliteStatementsTest extends StatementsContract {
    @Override
    Workshop open(Path folder) {
        return Workshop.sqlite(folder);
    }

    @Override
    String selfCommitting() {
        return "vacuum";
    }
}
