package io.pumphouse.database.mariadb;

import io.pumphouse.database.Jdbc;
import io.pumphouse.database.standard.Login;
import java.io.InputStream;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Map;
import org.mariadb.jdbc.Connection;
import org.mariadb.jdbc.Driver;
import org.mariadb.jdbc.Statement;
import org.mariadb.jdbc.client.ServerVersion;

/** What only the driver's own classes can do. They are not loaded until this is. */
final class MariaDbDriver {
    private MariaDbDriver() {}

    static Connection connect(Login login, Map<String, String> defaults) throws SQLException {
        return login.connect(new Driver(), defaults).unwrap(Connection.class);
    }

    static boolean hasUuid(Wrapper connection) throws SQLException {
        ServerVersion version = connection.unwrap(Connection.class).getContext().getVersion();
        return version.isMariaDBServer() && version.versionGreaterOrEqual(10, 7, 0);
    }

    /** Either side may have turned LOAD DATA LOCAL off, as MySQL does by default. */
    static boolean loadsLocalData(Wrapper wrapped) throws SQLException {
        Connection connection = wrapped.unwrap(Connection.class);
        return connection.getContext().getConf().allowLocalInfile()
                && Jdbc.text(connection, "select @@local_infile + 0").equals("1");
    }

    /** Has the statement's LOAD DATA LOCAL read these bytes, whatever file the server asks for. */
    static void feed(Wrapper statement, InputStream data) throws SQLException {
        statement.unwrap(Statement.class).setLocalInfileInputStream(data);
    }

    static void cancel(Wrapper connection) throws SQLException {
        connection.unwrap(Connection.class).cancelCurrentQuery();
    }
}
