package io.pumphouse.catalog;

import io.pumphouse.engine.access.AuditTrail;
import io.pumphouse.engine.access.AuditTrail.Outcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The audit trail in the catalog. */
final class AuditRows implements AuditTrail {
    private static final String ALL_TEXT =
            "user_name || ' ' || action || ' ' || request || ' ' || coalesce(package, '')"
                    + " || ' ' || coalesce(detail, '') || ' ' || outcome";

    private final CatalogDatabase database;
    private final GroupCommit writes;

    AuditRows(CatalogDatabase database, GroupCommit writes) {
        this.database = database;
        this.writes = writes;
    }

    @Override
    public String begin(String user, String address, String action, String request, @Nullable String packageName) {
        Instant now = Instant.now();
        String id = HexFormat.of().toHexDigits(ChronoUnit.MICROS.between(Instant.EPOCH, now))
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        writes.commit(sql -> sql.update(
                "insert into pumphouse_audit values (?, ?, ?, ?, ?, ?, ?, null, ?)",
                id,
                now,
                user,
                address,
                action,
                request,
                packageName,
                Outcome.BEGUN));
        return id;
    }

    @Override
    public void end(String id, Outcome outcome, @Nullable String detail) {
        writes.commit(sql ->
                sql.update("update pumphouse_audit set outcome = ?, detail = ? where id = ?", outcome, detail, id));
    }

    @Override
    public List<Entry> entries(List<String> packages, String words, @Nullable String before, int limit) {
        StringBuilder query = new StringBuilder(
                "select * from pumphouse_audit where lower(" + ALL_TEXT + ") like lower(?) escape '!'");
        List<Object> values = new ArrayList<>(List.of(Statements.containing(words)));
        if (!packages.isEmpty()) {
            query.append(" and package in (")
                    .append(String.join(", ", Collections.nCopies(packages.size(), "?")))
                    .append(')');
            values.addAll(packages);
        }
        if (before != null) {
            query.append(" and id < ?");
            values.add(before);
        }
        values.add(limit);
        return database.read(sql -> sql.query(query + " order by id desc limit ?", AuditRows::entry, values.toArray()));
    }

    private static Entry entry(ResultSet row) throws SQLException {
        return new Entry(
                row.getString("id"),
                Instant.ofEpochMilli(row.getLong("made")),
                row.getString("user_name"),
                row.getString("address"),
                row.getString("action"),
                row.getString("request"),
                row.getString("package"),
                row.getString("detail"),
                Outcome.valueOf(row.getString("outcome")));
    }
}
