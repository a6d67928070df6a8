package io.pumphouse.migrate.vb;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The tree of a VBScript or Visual Basic text. Operators and keywords are in lower case; names are as written. */
public final class Syntax {
    private Syntax() {}

    public sealed interface Expression {}

    public record Text(String value) implements Expression {}

    public record Numeral(String digits) implements Expression {}

    public record Name(String text) implements Expression {
        public boolean is(String other) {
            return text.equalsIgnoreCase(other);
        }
    }

    public record Member(Expression owner, String name) implements Expression {}

    /** A call or an index, which look alike. */
    public record Call(Expression callee, List<Expression> arguments) implements Expression {}

    public record Unary(String operator, Expression operand) implements Expression {}

    public record Binary(String operator, Expression left, Expression right) implements Expression {}

    public sealed interface Statement {
        default List<Statement> inner() {
            return List.of();
        }
    }

    public record Comment(String text) implements Statement {}

    /** Each is a name, or a call whose arguments are an array's bounds. */
    public record Dim(List<Expression> variables) implements Statement {}

    public record Assign(Expression target, Expression value) implements Statement {}

    public record Invoke(Call call) implements Statement {}

    public record Exit(String what) implements Statement {}

    /** A line that the parser knows no meaning for. */
    public record Other(int line, String text) implements Statement {}

    /** With no tests, this is the {@code Else}. */
    public record Branch(List<Expression> tests, List<Statement> body) {}

    /** An {@code If} or, when it has a subject, a {@code Select Case}. */
    public record Choice(List<Expression> subject, List<Branch> branches) implements Statement {
        @Override
        public List<Statement> inner() {
            return branches.stream().flatMap(branch -> branch.body().stream()).toList();
        }
    }

    public record Count(Name counter, Expression from, Expression to, Expression step, List<Statement> inner)
            implements Statement {}

    public record Each(Name item, Expression items, List<Statement> inner) implements Statement {}

    public record Loop(Expression test, boolean until, boolean testsFirst, List<Statement> inner)
            implements Statement {}

    public record Parameter(String name, boolean byValue) {}

    public record Procedure(String name, List<Parameter> parameters, List<Statement> inner) implements Statement {}

    /** These statements and all those inside them. */
    public static List<Statement> flatten(List<Statement> statements) {
        List<Statement> all = new ArrayList<>();
        for (Statement statement : statements) {
            all.add(statement);
            all.addAll(flatten(statement.inner()));
        }
        return all;
    }

    public static <T extends Statement> Stream<T> find(List<Statement> statements, Class<T> kind) {
        return flatten(statements).stream().filter(kind::isInstance).map(kind::cast);
    }
}
