package io.pumphouse.migrate.vb;

import io.pumphouse.engine.Json;

/**
 * A JavaScript expression.
 *
 * @param certain whether it is never Null or Empty
 * @param compound whether it needs brackets as an operand
 */
record Js(String code, Subtype type, boolean certain, boolean compound) {
    static Js certain(String code, Subtype type) {
        return new Js(code, type, true, false);
    }

    static Js maybe(String code, Subtype type) {
        return new Js(code, type, false, false);
    }

    static Js text(String text) {
        return certain(Json.write(text), Subtype.TEXT);
    }

    static Js infix(Js left, String operator, Js right, Subtype type) {
        return new Js(left.operand() + " " + operator + " " + right.operand(), type, true, true);
    }

    static String property(String owner, String name) {
        return name.matches("[A-Za-z_]\\w*") ? owner + "." + name : owner + "[" + Json.write(name) + "]";
    }

    String operand() {
        return compound ? "(" + code + ")" : code;
    }

    boolean isSurely(Subtype wanted) {
        return certain && (type == wanted || (wanted == Subtype.NUMBER && type.isNumeric()));
    }

    /** The code that gives this value to a column or variable. */
    String storedAs(Subtype wanted) {
        boolean fits = code.equals("null")
                || (type == wanted && wanted != Subtype.NUMBER && wanted != Subtype.ANY)
                || (wanted == Subtype.NUMBER && (type == Subtype.INTEGER || code.matches("[\\d.]+")));
        return fits ? code : "vb." + wanted.store + "(" + code + ")";
    }
}
