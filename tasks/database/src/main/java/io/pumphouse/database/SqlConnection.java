package io.pumphouse.database;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.ProcedureCall;
import io.pumphouse.api.connection.SqlRunner;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Sql;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a user's SQL on a step's connection, or on one that has no transaction. */
final class SqlConnection implements SqlRunner {
    /** Lends the connection for one piece of work. */
    interface Lender {
        <T> T lend(Function<Lease, T> work);
    }

    private final Pool pool;
    private final Lender lender;
    private final boolean inTransaction;

    SqlConnection(Pool pool, Lender lender, boolean inTransaction) {
        this.pool = pool;
        this.lender = lender;
        this.inTransaction = inTransaction;
    }

    static SqlConnection withoutTransaction(Pool pool) {
        Lender lender = new Lender() {
            @Override
            public <T> T lend(Function<Lease, T> work) {
                try (Lease lease = pool.borrow(Dialect.Access.ALONE)) {
                    return work.apply(lease);
                }
            }
        };
        return new SqlConnection(pool, lender, false);
    }

    @Override
    public long execute(Sql sql, Variables variables, @Nullable Consumer<RowReader> rows) {
        SqlScript script = SqlScript.parse(sql, pool.dialect().syntax());
        script.checkFits(inTransaction);
        return lender.lend(lease -> script.run(pool, lease, variables, rows));
    }

    @Override
    public Map<String, Value> call(ProcedureCall call, Variables variables) {
        SqlProcedure procedure = SqlProcedure.of(call, pool.dialect());
        return lender.lend(lease -> {
            lease.dry().ifPresent(tally -> {
                DrySql.checkCall(pool.dialect(), call.invocation().location());
                tally.defined("", "call " + call.invocation().text());
            });
            // There is no telling what a procedure leaves behind.
            lease.discard();
            try {
                return procedure.run(lease.connection(), variables);
            } catch (SQLException e) {
                throw pool.failure(e, call.invocation().location());
            }
        });
    }
}
