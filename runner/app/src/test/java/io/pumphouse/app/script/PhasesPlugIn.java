package io.pumphouse.app.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.phase.PhasedPlan;
import io.pumphouse.api.phase.Phases;
import io.pumphouse.api.phase.RowStatus;
import io.pumphouse.api.phase.SourceRow;
import io.pumphouse.api.phase.TargetColumns;
import io.pumphouse.api.phase.TargetRow;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Name;
import java.util.StringJoiner;

/** A plug-in that uses every phase, and nothing but the API. */
public final class PhasesPlugIn implements Transform<PhasesPlugIn.Settings> {
    public record Settings(
            @Doc("The rows that it writes.") @Flatten TargetColumns target,

            @Doc("The variable that takes the phases, in order.")
            Name trace) {}

    @Override
    public String name() {
        return "test.phases";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Plan prepare(Settings settings, Scope scope) {
        scope.assignable(settings.trace());
        return new PhasedPlan(
                settings.target(),
                (context, progress) -> new Tracing(context, settings.trace().text()));
    }

    private record Tracing(StepContext context, String variable, StringJoiner trace) implements Phases {
        private static final int N = 1;
        private static final int NOTE = 2;

        Tracing(StepContext context, String variable) {
            this(context, variable, new StringJoiner(" "));
        }

        @Override
        public RowStatus preSource(TargetRow target) {
            trace.add("pre");
            target.set(NOTE, Value.of("header"));
            return RowStatus.WRITE;
        }

        @Override
        public RowStatus transform(SourceRow source, TargetRow target) {
            trace.add("row");
            return source.get(N).boxed().equals(3)
                    ? RowStatus.reject(new RowStatus.Failure(ErrorCode.BAD_VALUE, "n", "three"))
                    : RowStatus.WRITE;
        }

        @Override
        public RowStatus transformFailure(SourceRow source, TargetRow target, RowStatus.Failure failure) {
            trace.add("mend");
            target.set(NOTE, Value.of("mended"));
            return RowStatus.WRITE;
        }

        @Override
        public void insertSuccess(SourceRow row) {
            trace.add("ok");
        }

        @Override
        public void insertFailure(SourceRow row, RowStatus.Failure failure) {
            trace.add("refused");
        }

        @Override
        public void batchComplete(TargetRow target) {
            trace.add("batch");
        }

        @Override
        public RowStatus postSource(TargetRow target) {
            trace.add("post");
            return RowStatus.SKIP;
        }

        @Override
        public void pumpComplete() {
            context.assign(variable, Value.of(trace.add("done").toString()));
        }
    }
}
