package io.pumphouse.expression;

import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.expression.Syntax.Application;
import io.pumphouse.expression.Syntax.Literal;
import io.pumphouse.expression.Syntax.Reference;
import io.pumphouse.expression.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one expression by precedence climbing. */
final class Parser {
    // Parsing, compiling and evaluating all recurse, and must fit a small thread's stack.
    private static final int DEEPEST = 500;

    private final Formula formula;
    private final Lexer lexer;
    private Token token;
    private Token previous;
    private int nesting;

    Parser(Formula formula, int start) {
        this.formula = formula;
        lexer = new Lexer(formula, start);
        token = lexer.next();
        previous = new Token(Kind.END, "", start);
    }

    /** Reads to the end of the text. */
    Syntax whole() {
        Syntax syntax = conditional();
        if (token.kind() != Kind.END) {
            throw unexpected("an operator", token.is(")") ? "remove it, or add its '('" : null);
        }
        return syntax;
    }

    /** Reads to the brace that ends an expression in a template. */
    Syntax embedded() {
        Syntax syntax = conditional();
        if (token.is(":") && (previous.text().equals("env") || previous.text().equals("file"))) {
            throw unexpected("'}'", "${env:...} and ${file:...} work only in the configuration file");
        }
        if (!token.is("}")) {
            throw unexpected("'}'", "end the expression with }, or write $${ for a plain ${");
        }
        return syntax;
    }

    /** Where the token after the expression starts. */
    int end() {
        return token.offset();
    }

    private Syntax conditional() {
        Syntax condition = binary(1);
        if (!token.is("?")) {
            return condition;
        }
        descend();
        Token mark = advance();
        Syntax whenTrue = conditional();
        expect(":", "write condition ? a : b, and in YAML put the whole expression in quotes");
        Syntax whenFalse = conditional();
        nesting--;
        return apply(mark, Operator.CONDITIONAL, List.of(condition, whenTrue, whenFalse));
    }

    private Syntax binary(int loosest) {
        Syntax left = unary();
        Operator operator = Operator.infix(token);
        while (operator != null && operator.precedence() >= loosest) {
            Token mark = advance();
            left = apply(mark, operator, List.of(left, binary(operator.precedence() + 1)));
            operator = Operator.infix(token);
        }
        return left;
    }

    private Syntax unary() {
        descend();
        Operator operator = Operator.prefix(token);
        Syntax syntax = operator == null ? primary() : apply(advance(), operator, List.of(unary()));
        nesting--;
        return syntax;
    }

    private Syntax primary() {
        if (!token.isValue() && !token.is("(")) {
            throw unexpected("a value", "write a name, a number, a string or a function here");
        }
        Token first = advance();
        return switch (first.kind()) {
            case NUMBER -> NumberLiterals.read(formula, first);
            case STRING -> new Literal(first.offset(), Type.STRING, first.text());
            case VARIABLE -> new Reference(first.offset(), first.text(), true);
            case WORD, BRACKETED -> named(first);
            case SYMBOL, END -> parenthesised(first);
        };
    }

    private Syntax parenthesised(Token open) {
        if (SsisType.named(token.keyword()) != null) {
            return apply(open, new Cast(type()), List.of(unary()));
        }
        Token first = token;
        Syntax inner = conditional();
        boolean likeCast = inner instanceof Reference && first.kind() == Kind.WORD;
        if (likeCast && token.is(",")) {
            throw notAType(first);
        }
        expect(")", "close the '('");
        if (likeCast && token.isValue() && Slips.mend(token.keyword()) == null) {
            throw notAType(first);
        }
        return inner;
    }

    private Syntax named(Token name) {
        String keyword = name.keyword();
        if (keyword.equals("TRUE") || keyword.equals("FALSE")) {
            return new Literal(name.offset(), Type.BOOLEAN, keyword.equals("TRUE"));
        }
        if (keyword.equals("NULL")) {
            if (!accept("(")) {
                throw error(name, "NULL needs a type; write NULL(DT_I4) or NULL(DT_WSTR,1), or test with ISNULL(x)");
            }
            return new Literal(name.offset(), type(), null);
        }
        return accept("(") ? call(name) : new Reference(name.offset(), name.text(), false);
    }

    private Syntax call(Token name) {
        Builtin function = Builtins.named(name.text());
        if (function == null) {
            throw error(name, "there is no function " + name.describe() + "; " + Builtins.suggest(name.text()));
        }
        List<Syntax> arguments = new ArrayList<>();
        if (!accept(")")) {
            do {
                arguments.add(conditional());
            } while (accept(","));
            expect(")", "write " + function.usage());
        }
        if (!function.accepts(arguments.size())) {
            String given = arguments.size() + (arguments.size() == 1 ? " argument" : " arguments");
            String other = function == NullFunction.ISNULL ? " or REPLACENULL(value, replacement)" : "";
            throw error(name, function.name() + " cannot take " + given + "; write " + function.usage() + other);
        }
        return apply(name, function, arguments);
    }

    /** Reads a type's name, its sizes and the closing parenthesis. */
    private Type type() {
        Token name = advance();
        SsisType base = SsisType.named(name.keyword());
        if (base == null) {
            throw notAType(name);
        }
        List<Integer> sizes = new ArrayList<>();
        while (accept(",")) {
            sizes.add(advance().text().matches("[0-9]{1,9}") ? Integer.parseInt(previous.text()) : -1);
        }
        Type type = Type.sized(base, sizes);
        if (type == null) {
            throw error(name, base + " has the wrong sizes after it; write " + base.usage());
        }
        expect(")", "write " + base.usage());
        return type;
    }

    private Syntax apply(Token mark, Operation operation, List<Syntax> arguments) {
        int depth = 0;
        for (Syntax argument : arguments) {
            depth = Math.max(depth, argument.depth());
        }
        checkDepth(mark, depth + 1);
        return new Application(mark.offset(), operation, List.copyOf(arguments), depth + 1);
    }

    private void descend() {
        checkDepth(token, ++nesting);
    }

    private void checkDepth(Token at, int depth) {
        if (depth > DEEPEST) {
            throw error(at, "the expression is more than " + DEEPEST + " levels deep; split it into several");
        }
    }

    private Token advance() {
        previous = token;
        token = lexer.next();
        return previous;
    }

    private boolean accept(String symbol) {
        boolean found = token.is(symbol);
        if (found) {
            advance();
        }
        return found;
    }

    private void expect(String symbol, String mend) {
        if (!accept(symbol)) {
            throw unexpected("'" + symbol + "'", mend);
        }
    }

    private PumphouseException unexpected(String expected, @Nullable String usualMend) {
        String mend = token.kind() == Kind.STRING ? null : Slips.mend(token.text());
        if (mend == null && token.isValue()) {
            mend = Slips.mend(previous.keyword());
        }
        if (mend == null && (usualMend == null || token.kind() == Kind.WORD)) {
            mend = "put text in quotes, and a name that has spaces or punctuation in [brackets]";
        }
        return error(
                token,
                "expected " + expected + " but found " + token.describe() + "; " + (mend == null ? usualMend : mend));
    }

    private PumphouseException notAType(Token name) {
        List<String> names =
                Arrays.stream(SsisType.values()).map(SsisType::name).toList();
        return error(name, name.describe() + " is not a type; " + Names.suggest(name.text(), names));
    }

    private PumphouseException error(Token at, String problem) {
        return Places.badSyntax(formula, at.offset(), problem);
    }
}
