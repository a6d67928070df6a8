package io.pumphouse.catalog;

import io.pumphouse.engine.Json;
import io.pumphouse.engine.access.AccountStore;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.Token;
import io.pumphouse.engine.access.User;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Users and tokens in the catalog. */
final class AccountRows implements AccountStore {
    private static final String USERS = "select name, role, limits from pumphouse_users ";

    private final CatalogDatabase database;
    private final GroupCommit writes;

    AccountRows(CatalogDatabase database, GroupCommit writes) {
        this.database = database;
        this.writes = writes;
    }

    @Override
    public List<User> users() {
        return database.read(sql -> sql.query(USERS + "order by name", AccountRows::user));
    }

    @Override
    public Optional<User> user(String name) {
        return database.read(sql -> sql.query(USERS + "where name = ?", AccountRows::user, name)).stream()
                .findFirst();
    }

    @Override
    public boolean add(User user, String passwordHash) {
        return writes.commit(sql -> sql.update(
                        "insert into pumphouse_users values (?, ?, ?, ?) on conflict do nothing",
                        user.name(),
                        user.role().name(),
                        limits(user),
                        passwordHash)
                == 1);
    }

    @Override
    public void update(User user) {
        writes.commit(sql -> sql.update(
                "update pumphouse_users set role = ?, limits = ? where name = ?",
                user.role().name(),
                limits(user),
                user.name()));
    }

    @Override
    public void remove(String name) {
        writes.commit(sql -> {
            sql.update("delete from pumphouse_tokens where user_name = ?", name);
            return sql.update("delete from pumphouse_users where name = ?", name);
        });
    }

    @Override
    public Optional<String> passwordHash(String name) {
        return database
                .read(sql -> sql.query(
                        "select password_hash from pumphouse_users where name = ?", row -> row.getString(1), name))
                .stream()
                .findFirst();
    }

    @Override
    public void setPasswordHash(String name, String hash) {
        writes.commit(sql -> {
            sql.update("delete from pumphouse_tokens where user_name = ? and is_session = 1", name);
            return sql.update("update pumphouse_users set password_hash = ? where name = ?", hash, name);
        });
    }

    @Override
    public void addToken(Token token, String hash) {
        writes.commit(sql -> {
            sql.update("delete from pumphouse_tokens where is_session = 1 and expires < ?", token.created());
            return sql.update(
                    "insert into pumphouse_tokens values (?, ?, ?, ?, ?, ?, ?)",
                    token.id(),
                    hash,
                    token.user(),
                    token.session() ? 1 : 0,
                    token.label(),
                    token.created(),
                    token.expires());
        });
    }

    @Override
    public Optional<User> holder(String hash, Instant now) {
        String query =
                USERS + "join pumphouse_tokens on user_name = name where hash = ? and (expires is null or expires > ?)";
        return database.read(sql -> sql.query(query, AccountRows::user, hash, now)).stream()
                .findFirst();
    }

    @Override
    public List<Token> tokens() {
        return database.read(sql -> sql.query(
                "select * from pumphouse_tokens where is_session = 0 order by user_name, created",
                row -> new Token(
                        row.getString("id"),
                        row.getString("user_name"),
                        false,
                        row.getString("label"),
                        Instant.ofEpochMilli(row.getLong("created")),
                        Statements.instant(row, "expires"))));
    }

    @Override
    public void removeToken(String id) {
        writes.commit(sql -> sql.update("delete from pumphouse_tokens where id = ?", id));
    }

    private static Json limits(User user) {
        return new Json().put("packages", user.packages()).put("parameters", Json.of(user.parameters()));
    }

    private static User user(ResultSet row) throws SQLException {
        Json limits = Json.parse(row.getString("limits"));
        return new User(
                row.getString("name"),
                Role.valueOf(row.getString("role")),
                limits.list("packages", String.class),
                limits.object("parameters").texts());
    }
}
