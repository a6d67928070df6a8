package io.pumphouse.expression;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Name;
import io.pumphouse.expression.Syntax.Application;
import io.pumphouse.expression.Syntax.Literal;
import io.pumphouse.expression.Syntax.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Resolves names and builds the tree of kernels. */
final class Compiler {
    private static final List<String> IMPLIED_NAMESPACES = List.of("User::", "$Package::", "$Project::");

    private final Formula formula;
    private final @Nullable Schema columns;
    private final Map<String, DataType> variables;

    /** With no {@code columns}, a bare name is a variable. */
    Compiler(Formula formula, @Nullable Schema columns, Map<String, DataType> variables) {
        this.formula = formula;
        this.columns = columns;
        this.variables = variables;
    }

    Operand compile(Syntax syntax) {
        if (syntax instanceof Literal literal) {
            return Operand.constant(literal.type(), literal.value());
        }
        if (syntax instanceof Reference reference) {
            return columns == null || reference.marked() ? variable(reference) : column(reference, columns);
        }
        Application application = (Application) syntax;
        List<Operand> arguments = new ArrayList<>();
        for (Syntax argument : application.arguments()) {
            checkArgument(application.operation(), argument, arguments.size());
            arguments.add(compile(argument));
        }
        try {
            return application.operation().bind(new Call(formula, application, arguments));
        } catch (PumphouseException e) {
            throw e.orAt(Places.at(formula, syntax.offset()));
        }
    }

    /** The name under which the variable is listed. */
    String resolve(Reference reference) {
        String name = reference.name();
        if (variables.containsKey(name)) {
            return name;
        }
        for (String namespace : IMPLIED_NAMESPACES) {
            if (name.startsWith(namespace) && variables.containsKey(name.substring(namespace.length()))) {
                return name.substring(namespace.length());
            }
        }
        throw new PumphouseException(
                ErrorCode.UNKNOWN_VARIABLE,
                Places.at(formula, reference.offset()),
                "no variable '" + name + "'; " + Names.suggest(name, new TreeSet<>(variables.keySet())));
    }

    private void checkArgument(Operation operation, Syntax argument, int index) {
        if (argument instanceof Literal literal
                && literal.type().base() == SsisType.DT_STR
                && !(operation instanceof Cast)) {
            throw Places.badSyntax(
                    formula,
                    argument.offset(),
                    "NULL(DT_STR,...) cannot be part of an expression; write NULL(DT_WSTR,1)");
        }
        if (index == 0
                && operation instanceof DateFunction function
                && function.takesPart()
                && argument instanceof Reference part) {
            throw Places.badSyntax(
                    formula,
                    argument.offset(),
                    "a date part is written out in quotes; write \"" + part.name() + "\" or another part");
        }
    }

    private Operand variable(Reference reference) {
        String name = resolve(reference);
        DataType type = requireNonNull(variables.get(name));
        return new Operand(
                Type.of(type),
                frame -> new Value(type, frame.variables().get(name).boxed()).repeat(1),
                false);
    }

    private Operand column(Reference reference, Schema schema) {
        Name name = new Name(reference.name(), Places.at(formula, reference.offset()));
        if (variables.containsKey(name.text()) && schema.find(name).isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_COLUMN,
                    name.location(),
                    "no column '" + name + "'; for the variable, write @" + name);
        }
        int index = schema.indexOf(name);
        return new Operand(Type.of(schema.column(index).type()), frame -> frame.column(index), true);
    }
}
