package io.pumphouse.expression;

import org.jspecify.annotations.Nullable;

/** The operators. Those written between two values have a precedence; the higher binds tighter. */
enum Operator implements Operation {
    CONDITIONAL("? :", 0),
    OR("||", 1),
    AND("&&", 2),
    BIT_OR("|", 3),
    BIT_XOR("^", 4),
    BIT_AND("&", 5),
    EQUAL("==", 6),
    NOT_EQUAL("!=", 6),
    LESS("<", 7),
    AT_MOST("<=", 7),
    GREATER(">", 7),
    AT_LEAST(">=", 7),
    ADD("+", 8),
    SUBTRACT("-", 8),
    MULTIPLY("*", 9),
    DIVIDE("/", 9),
    REMAINDER("%", 9),
    NEGATE("-", 0),
    NOT("!", 0),
    COMPLEMENT("~", 0);

    private final String symbol;
    private final int precedence;

    Operator(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    static @Nullable Operator infix(Token token) {
        return find(token, true);
    }

    static @Nullable Operator prefix(Token token) {
        return find(token, false);
    }

    private static @Nullable Operator find(Token token, boolean infix) {
        for (Operator operator : values()) {
            if (token.is(operator.symbol) && (operator.precedence > 0) == infix) {
                return operator;
            }
        }
        return null;
    }

    String symbol() {
        return symbol;
    }

    int precedence() {
        return precedence;
    }

    @Override
    public String label() {
        return "'" + symbol + "'";
    }

    @Override
    public Operand bind(Call call) {
        return switch (this) {
            case CONDITIONAL -> Choices.conditional(call);
            case OR -> Logic.either(call, true);
            case AND -> Logic.either(call, false);
            case NOT -> Logic.not(call);
            case EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST -> Comparison.bind(this, call);
            case ADD ->
                call.type(0).isText() && call.type(1).isText() ? Spans.concatenate(call) : Arithmetic.bind(this, call);
            case SUBTRACT, MULTIPLY, DIVIDE -> Arithmetic.bind(this, call);
            case REMAINDER, BIT_OR, BIT_XOR, BIT_AND -> Arithmetic.integersOnly(this, call);
            case NEGATE -> Arithmetic.negate(call.number(0));
            case COMPLEMENT -> Arithmetic.complement(call.integer(0));
        };
    }
}
