package io.pumphouse.engine.run;

import io.pumphouse.api.component.Variables;
import io.pumphouse.engine.model.EventKind;
import io.pumphouse.engine.model.Handler;
import io.pumphouse.engine.model.Held;
import io.pumphouse.engine.model.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that surrounds a step.
 *
 * @param listening the handlers that hear its events, outermost first
 * @param transaction that of a container around it
 */
record Site(
        RunContext run,
        Ledger ledger,
        Place place,
        Frame frame,
        StopSignal stop,
        List<Listening> listening,
        @Nullable StepAccess transaction) {
    /** One step's or the package's handlers, and where they run. */
    record Listening(Map<EventKind, Handler> handlers, Frame frame, StopSignal stop) {}

    Site at(Place newPlace) {
        return new Site(run, ledger, newPlace, frame, stop, listening, transaction);
    }

    Site in(Frame newFrame) {
        return new Site(run, ledger, place, newFrame, stop, listening, transaction);
    }

    Site under(StopSignal newStop) {
        return new Site(run, ledger, place, frame, newStop, listening, transaction);
    }

    Site heardBy(Map<EventKind, Handler> handlers, StopSignal handlersStop) {
        if (handlers.isEmpty()) {
            return this;
        }
        List<Listening> all = new ArrayList<>(listening);
        all.add(new Listening(handlers, frame, handlersStop));
        return new Site(run, ledger, place, frame, stop, all, transaction);
    }

    /** In a new frame with these variables, as they were recorded here or else as they start. */
    Site declaring(Map<String, Variable> variables) {
        Site inner = in(frame.inner(variables, place, ledger));
        for (Variable variable : variables.values()) {
            inner.frame.start(variable, inner::variables);
        }
        return inner;
    }

    /** The variables as they are now. */
    Variables variables() {
        return variables(run.arguments().downloads());
    }

    Variables variables(Downloads downloads) {
        synchronized (ledger) {
            return new RunVariables(
                    run.arguments(),
                    run.start(),
                    place.path(),
                    frame.snapshot(),
                    run.runner().trial(),
                    downloads,
                    run.history());
        }
    }

    /** All that can be read here by name, but for the system's variables: outer names first. */
    Map<String, Held> everyValue() {
        Map<String, Held> values = new LinkedHashMap<>();
        new TreeMap<>(run.arguments().values()).forEach((name, value) -> values.put(name, new Held.One(value)));
        synchronized (ledger) {
            frame.addTo(values);
        }
        return values;
    }
}
