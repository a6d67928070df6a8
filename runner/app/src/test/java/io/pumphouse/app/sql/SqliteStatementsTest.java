package io.pumphouse.app.sql;

import io.pumphouse.app.Workshop;
import java.nio.file.Path;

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
