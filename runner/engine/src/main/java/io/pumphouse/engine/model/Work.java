package io.pumphouse.engine.model;

import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a step does. */
public sealed interface Work {
    /** The steps inside it, at any depth. */
    default Stream<Step> inside() {
        return Stream.empty();
    }

    /**
     * A task or a flow.
     *
     * @param planner gives the same plan each time unless a setting has {@code ${...}}
     * @param draft the plan as far as it is known before a run, with stand-ins for any {@code ${...}}
     * @param fixed whether the draft is the plan
     */
    record Action(Function<Variables, Task.Plan> planner, Optional<Task.Plan> draft, boolean fixed, Reach reach)
            implements Work {}

    /** How far an action reaches, which decides what must be recorded before it. */
    enum Reach {
        /** It only works out variables from variables. */
        VARIABLES,
        /** It reads something outside the run, and changes nothing there. */
        READS,
        CHANGES
    }

    /**
     * A child run.
     *
     * @param outputs the child's variable for each of this package's
     */
    record Call(Function<Variables, String> packageName, Map<String, Argument> arguments, Map<String, String> outputs)
            implements Work {}

    /** {@code file} names the caller's file parameter, if the argument is just that. */
    record Argument(Function<Variables, Value> value, Optional<String> file) {}

    record Transaction(Database database, Container container) implements Work {
        @Override
        public Stream<Step> inside() {
            return container.inside();
        }
    }

    sealed interface Container extends Work {
        Block body();

        @Override
        default Stream<Step> inside() {
            return body().walk();
        }
    }

    record Group(Block body) implements Container {}

    record For(Block body, List<Assignment> start, Condition condition, List<Assignment> next) implements Container {}

    /**
     * A loop over a list. Each round has variables of its own.
     *
     * @param check finds what is wrong with the list's source, by connecting to it
     * @param inherited the variables that go with a round to another worker; null unless the loop is spread
     */
    record Foreach(
            Block body,
            Function<StepContext, Rowset> list,
            Runnable check,
            String as,
            @Nullable String index,
            int atOnce,
            @Nullable Inherited inherited)
            implements Container {}

    record Inherited(Set<String> values, Set<String> rowsets) {}
}
