package io.pumphouse.engine.run;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.component.RowCounts;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Change;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.ReceiptKey;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Value;
import io.pumphouse.engine.model.Held;
import io.pumphouse.engine.model.Step;
import io.pumphouse.engine.model.Variable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One try at one step: it commits its work with a receipt, adopts an earlier receipt, or commits a failed one. */
final class StepExecution {
    private static final Logger LOG = LoggerFactory.getLogger(StepExecution.class);

    private final RunContext context;
    private final Step step;
    private final ReceiptKey key;
    private final RejectReport report;
    private final RowCounts counts = new RowCounts();
    private final Instant started = Run.now();
    private final Map<String, Held> assigned = new ConcurrentHashMap<>();
    private List<Change> changes = List.of();

    StepExecution(RunContext context, Step step) {
        this.context = context;
        this.step = step;
        this.key = new ReceiptKey(context.start().key(), step.name(), "", context.attempt());
        this.report = new RejectReport(context.reports().resolve(context.start().id() + "-" + step.name() + ".jsonl"));
    }

    RowCounts counts() {
        return counts;
    }

    StepRecord progress() {
        return new StepRecord(
                step.name(), Status.RUNNING, started, null, RowTotals.of(counts), Map.of(), List.of(), null);
    }

    /** Throws only a transient failure, and only in a run that waits out outages. */
    StepRecord execute() {
        List<Database> databases = List.of();
        try {
            Task.Plan plan = step.planner().apply(context.variables());
            databases = plan.writes();
            changes = plan.changes();
            return attempt(plan);
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
            PumphouseException failure = PumphouseException.of(e).orAt(step.location());
            if (failure.isTransient() && context.waitsOutOutages()) {
                throw failure;
            }
            if (failure.code() == ErrorCode.INTERNAL) {
                LOG.error("step '{}' met a fault", step.name(), failure.getCause());
            }
            return fail(databases, RunError.of(failure));
        }
    }

    private StepRecord attempt(Task.Plan plan) throws IOException {
        try (report;
                StagedFiles files = new StagedFiles(context.start().id(), context.resumed());
                StepTransactions transactions = new StepTransactions()) {
            // The receipts go in before the rows, so a rival attempt waits on their keys instead of loading too.
            transactions.begin(plan.writes(), key);
            checkSameContent(transactions);
            Optional<StepOutcome> settled = transactions.settled();
            if (settled.isPresent()) {
                settled.get().assigned().forEach(context.variables()::assign);
                return settled.get().step();
            }
            Map<String, Value> outputs = context.stop().interruptibly(() -> plan.run(new Access(transactions, files)));
            report.close();
            files.force();
            context.confirmWhole().run();
            StepRecord done = record(Status.SUCCEEDED, RowTotals.of(counts), outputs, null);
            transactions.commit(
                    new StepOutcome(context.start().id(), context.contentHash(), !files.isEmpty(), done, assigned));
            files.publish();
            assigned.forEach(context.variables()::assign);
            return done;
        }
    }

    private void checkSameContent(StepTransactions transactions) {
        for (StepOutcome earlier : transactions.earlier()) {
            if (earlier.contentHash().equals(context.contentHash())) {
                continue;
            }
            if (!earlier.run().equals(context.start().id())) {
                throw new PumphouseException(
                        ErrorCode.KEY_CONFLICT,
                        null,
                        "run " + earlier.run()
                                + " has already used this load key for other content; send this with a new key");
            }
            if (transactions.settled().isEmpty()) {
                throw new PumphouseException(
                        ErrorCode.INPUT_CHANGED,
                        null,
                        "the input has changed since part of this step committed; put the first input back, and retry");
            }
        }
    }

    /** Commits failed receipts, so that a paused rival cannot commit afterwards. A receipt that is already there wins. */
    private StepRecord fail(List<Database> databases, RunError error) {
        RowTotals rows = RowTotals.of(counts).rolledBack();
        StepRecord failed = record(error.status(), rows, Map.of(), error);
        try (StepTransactions transactions = new StepTransactions()) {
            transactions.begin(error.code() == ErrorCode.KEY_CONFLICT ? List.of() : databases, key);
            Optional<StepOutcome> settled = transactions.settled();
            if (settled.isPresent()) {
                return settled.get().step();
            }
            if (!transactions.committed().isEmpty()) {
                String partial = " (the step has committed on " + Names.list(transactions.committed()) + " only)";
                failed = record(error.status(), rows, Map.of(), new RunError(error.code(), error.message() + partial));
            }
            transactions.commit(new StepOutcome(context.start().id(), context.contentHash(), false, failed, Map.of()));
        } catch (PumphouseException e) {
            if (e.isTransient() && context.waitsOutOutages()) {
                throw e;
            }
            LOG.debug("the failure of step '{}' has no receipt: {}", step.name(), e.getMessage());
        }
        return failed;
    }

    private StepRecord record(Status status, RowTotals rows, Map<String, Value> taskOutputs, @Nullable RunError error) {
        Map<String, Value> outputs = new TreeMap<>(taskOutputs);
        report.file().ifPresent(file -> outputs.put(Step.REPORT, Value.of(file.toString())));
        return new StepRecord(step.name(), status, started, Run.now(), rows, outputs, changes, error);
    }

    /** All that the task can reach. */
    private final class Access implements StepContext {
        private final StepTransactions transactions;
        private final StagedFiles files;

        Access(StepTransactions transactions, StagedFiles files) {
            this.transactions = transactions;
            this.files = files;
        }

        @Override
        public Variables variables() {
            return context.variables();
        }

        @Override
        public Optional<DatabaseSession> session(Database database) {
            return transactions.session(database);
        }

        @Override
        public Path stage(Path target) {
            return files.stage(target);
        }

        @Override
        public RowCounts counts() {
            return counts;
        }

        @Override
        public void report(RejectedRow row) {
            report.add(row);
        }

        @Override
        public String key() {
            return Sha256.of(key.run() + "\n" + key.step());
        }

        @Override
        public void assign(String variable, Value value) {
            String name = Variable.listedName(variable);
            assigned.put(name, context.variables().fit(name, new Held.One(value)));
        }

        @Override
        public void assign(String variable, Rowset rows) {
            assigned.put(Variable.listedName(variable), new Held.Rows(rows));
        }

        @Override
        public void info(String message) {
            LOG.info("{}: {}", step.name(), message);
        }

        @Override
        public void warn(String message) {
            LOG.warn("{}: {}", step.name(), message);
        }

        @Override
        public Registration onStop(Runnable stop) {
            return context.stop().onStop(stop);
        }
    }
}
