package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Formula;
import java.util.List;
import java.util.Map;

/** An expression that is well formed, but whose names have no types yet. Immutable. */
public final class Expression {
    private final Formula formula;
    private final Syntax syntax;

    private Expression(Formula formula, Syntax syntax) {
        this.formula = formula;
        this.syntax = syntax;
    }

    /** Checks the syntax, the names of functions and their numbers of arguments. */
    public static Expression parse(Formula formula) {
        return new Expression(formula, new Parser(formula, 0).whole());
    }

    /** Checks that every {@code @name} exists, for when the columns are not yet known. */
    public void checkVariables(Map<String, DataType> variables) {
        checkVariables(syntax, new Compiler(formula, null, variables));
    }

    /** Compiles for a flow, where a bare name is a column. */
    public CompiledExpression compile(Schema columns, Map<String, DataType> variables) {
        return new CompiledExpression(new Compiler(formula, columns, variables).compile(syntax), formula.location());
    }

    /** Compiles for any place but a flow, so a bare name is a variable. */
    public CompiledExpression compile(Map<String, DataType> variables) {
        return new CompiledExpression(new Compiler(formula, null, variables).compile(syntax), formula.location());
    }

    /** Every function with its parameters, as in {@code LEFT(text, length)}. */
    public static List<String> functions() {
        return Builtins.usages();
    }

    private static void checkVariables(Syntax syntax, Compiler compiler) {
        if (syntax instanceof Syntax.Reference reference && reference.marked()) {
            compiler.resolve(reference);
        }
        for (Syntax argument : syntax.arguments()) {
            checkVariables(argument, compiler);
        }
    }
}
