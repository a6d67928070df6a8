package io.pumphouse.console.api;

import io.javalin.http.HandlerType;
import io.pumphouse.engine.access.Role;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API. Its route, its permission checks, its audit entry and its OpenAPI description all follow
 * from this declaration.
 *
 * @param <Q> the record that holds the request
 */
public record Endpoint<Q>(
        Head head, Input<Q> input, Reach reach, Scope<Q> scope, Class<?> answerType, Handler<Q, ?> handler) {
    /** The request of an endpoint that takes none, and the answer of one that gives none. */
    public record Nothing() {}

    public interface Handler<Q, A> {
        A answer(Call<Q> call) throws IOException;
    }

    public interface Action<Q> {
        void run(Call<Q> call) throws IOException;
    }

    /** Finds the package that a call concerns, if it is one package. */
    public interface Scope<Q> {
        @Nullable
        String packageOf(Call<Q> call) throws IOException;
    }

    public record Head(HandlerType method, String path, Set<Role> roles, String summary, boolean audited) {}

    /** Which packages an endpoint concerns. */
    public enum Reach {
        ONE,
        OWN,
        ALL
    }

    public enum Source {
        QUERY,
        JSON_BODY,
        QUERY_AND_FILE
    }

    public record Input<Q>(Class<Q> type, Source source) {}

    public static Draft<Nothing> get(String path, Role least, String summary) {
        return draft(HandlerType.GET, path, least, summary);
    }

    public static Draft<Nothing> post(String path, Role least, String summary) {
        return draft(HandlerType.POST, path, least, summary);
    }

    public static Draft<Nothing> put(String path, Role least, String summary) {
        return draft(HandlerType.PUT, path, least, summary);
    }

    public static Draft<Nothing> delete(String path, Role least, String summary) {
        return draft(HandlerType.DELETE, path, least, summary);
    }

    private static Draft<Nothing> draft(HandlerType method, String path, Role least, String summary) {
        if (!path.startsWith("/api/")) {
            throw new IllegalArgumentException(path + " is not under /api");
        }
        return new Draft<>(
                new Head(method, path, least.andAbove(), summary, !method.equals(HandlerType.GET)),
                new Input<>(Nothing.class, Source.QUERY));
    }

    /** An endpoint that has yet to say which packages it concerns. */
    public record Draft<Q>(Head head, Input<Q> input) {
        /** The record is filled from the query of a GET or DELETE, and otherwise from a JSON body. */
        public <R extends Record> Draft<R> takes(Class<R> type) {
            boolean hasBody = Set.of(HandlerType.POST, HandlerType.PUT).contains(head.method());
            return new Draft<>(head, new Input<>(type, hasBody ? Source.JSON_BODY : Source.QUERY));
        }

        /** The record is filled from the query, and the handler reads the body, which is a file. */
        public <R extends Record> Draft<R> takesFile(Class<R> type) {
            return new Draft<>(head, new Input<>(type, Source.QUERY_AND_FILE));
        }

        /** Keeps a POST that only asks a question out of the audit trail. */
        public Draft<Q> changesNothing() {
            return new Draft<>(new Head(head.method(), head.path(), head.roles(), head.summary(), false), input);
        }

        /** Admits senders too. */
        public Draft<Q> forEveryLogin() {
            return new Draft<>(
                    new Head(head.method(), head.path(), EnumSet.allOf(Role.class), head.summary(), head.audited()),
                    input);
        }

        /** Refuses a user who may not touch the package that this finds. */
        public Scoped<Q> about(Handler<Q, String> packageOf) {
            return new Scoped<>(this, Reach.ONE, packageOf::answer);
        }

        /** Refuses every user who is limited to packages. */
        public Scoped<Q> aboutAllPackages() {
            return new Scoped<>(this, Reach.ALL, call -> null);
        }

        /** Admits everyone with the role. The handler must leave out what belongs to other users' packages. */
        public Scoped<Q> aboutOwnPackages() {
            return new Scoped<>(this, Reach.OWN, call -> null);
        }
    }

    /** An endpoint that lacks only its handler. */
    public record Scoped<Q>(Draft<Q> draft, Reach reach, Scope<Q> scope) {
        /** The type is a record, a {@link Download}, or the engine's {@code Json} for an answer of no fixed shape. */
        public <A> Endpoint<Q> answers(Class<A> type, Handler<Q, A> handler) {
            return new Endpoint<>(draft.head(), draft.input(), reach, scope, type, handler);
        }

        /** Answers 204. */
        public Endpoint<Q> does(Action<Q> action) {
            return answers(Nothing.class, call -> {
                action.run(call);
                return new Nothing();
            });
        }
    }
}
