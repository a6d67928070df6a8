package io.pumphouse.migrate.vb;

import java.util.Map;
import java.util.stream.Stream;

/** VBScript's operators: JavaScript's own where the operands make them mean the same, and else those of {@code vb}. */
final class Operators {
    private static final Map<String, String> COMPARISONS =
            Map.of("=", "eq", "<>", "ne", "<", "lt", "<=", "le", ">", "gt", ">=", "ge");

    private Operators() {}

    /** @param asTest whether only truth matters, so that false may stand for Null */
    static Js binary(String operator, Js left, Js right, boolean asTest) {
        String comparison = COMPARISONS.get(operator);
        if (comparison != null) {
            return compare(operator, comparison, left, right, asTest);
        }
        boolean whole = left.type() == Subtype.INTEGER && right.type() == Subtype.INTEGER;
        Subtype number = whole ? Subtype.INTEGER : Subtype.NUMBER;
        return switch (operator) {
            case "&" -> join(left, right);
            case "+" -> arithmetic("+", "add", left, right, sum(left, right, number));
            case "-" -> arithmetic("-", "subtract", left, right, isNeverDate(left, right) ? number : Subtype.ANY);
            case "*" -> arithmetic("*", "multiply", left, right, number);
            case "/" -> call("divide", Subtype.NUMBER, left, right);
            case "\\" -> call("intDivide", Subtype.INTEGER, left, right);
            case "mod" -> call("mod", Subtype.INTEGER, left, right);
            case "^" -> call("power", Subtype.NUMBER, left, right);
            case "and", "or", "xor" ->
                call(operator, left.type() == right.type() && isLogical(left) ? left.type() : Subtype.ANY, left, right);
            default -> throw new Untranslatable("it compares objects with Is; rewrite it in JavaScript");
        };
    }

    static Js not(Js operand) {
        return operand.isSurely(Subtype.BOOLEAN)
                ? Js.certain("!" + operand.operand(), Subtype.BOOLEAN)
                : call("not", isLogical(operand) ? operand.type() : Subtype.ANY, operand);
    }

    private static boolean isLogical(Js operand) {
        return operand.type() == Subtype.BOOLEAN || operand.type() == Subtype.INTEGER;
    }

    private static boolean isNeverDate(Js... operands) {
        return Stream.of(operands).noneMatch(one -> one.type() == Subtype.DATE || one.type() == Subtype.ANY);
    }

    private static Subtype sum(Js left, Js right, Subtype number) {
        if (!isNeverDate(left, right)) {
            return Subtype.ANY;
        }
        return left.type() == Subtype.TEXT && right.type() == Subtype.TEXT ? Subtype.TEXT : number;
    }

    private static Js arithmetic(String operator, String name, Js left, Js right, Subtype type) {
        return left.isSurely(Subtype.NUMBER) && right.isSurely(Subtype.NUMBER)
                ? Js.infix(left, operator, right, type)
                : call(name, type, left, right);
    }

    private static Js join(Js left, Js right) {
        boolean continues = !left.compound() && left.code().startsWith("vb.concat(");
        if (left.isSurely(Subtype.TEXT) && right.isSurely(Subtype.TEXT) && !continues) {
            return new Js(left.code() + " + " + right.operand(), Subtype.TEXT, true, true);
        }
        String code = continues
                ? left.code().substring(0, left.code().length() - 1) + ", " + right.code() + ")"
                : Builtins.call("concat", Stream.of(left, right));
        return new Js(code, Subtype.TEXT, left.certain() || right.certain(), false);
    }

    private static Js compare(String operator, String name, Js left, Js right, boolean asTest) {
        boolean alike = (left.type() == Subtype.TEXT && right.type() == Subtype.TEXT)
                || (left.type().isNumeric() && right.type().isNumeric());
        boolean nullIsFalse = asTest && operator.equals("=") && (left.certain() || right.certain());
        if (alike && (nullIsFalse || (left.certain() && right.certain()))) {
            String symbol = operator.equals("=") ? "===" : operator.replace("<>", "!==");
            return Js.infix(left, symbol, right, Subtype.BOOLEAN);
        }
        return call(name, Subtype.BOOLEAN, left, right);
    }

    private static Js call(String name, Subtype type, Js... operands) {
        return new Js(
                Builtins.call(name, Stream.of(operands)),
                type,
                Stream.of(operands).allMatch(Js::certain),
                false);
    }
}
