package io.pumphouse.script;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaConstructor;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** {@code Decimal(x)}: exact arithmetic, which JavaScript's own numbers lack. */
@SuppressWarnings("serial")
final class JsDecimal extends ScriptableObject {
    private static final String NAME = "Decimal";
    private static final int MOST_DIGITS = 1000;
    private static final Pattern PLAIN = Pattern.compile("[-+]?(\\d{1,500}(\\.\\d{0,500})?|\\.\\d{1,500})");

    private final BigDecimal value;

    private interface Method {
        Object call(BigDecimal self, @Nullable Object[] arguments);
    }

    JsDecimal(BigDecimal value, Scriptable prototype) {
        super(prototype.getParentScope(), prototype);
        this.value = value;
    }

    BigDecimal value() {
        return value;
    }

    @Override
    public String getClassName() {
        return NAME;
    }

    /** Defines the constructor, and returns the prototype. */
    static Scriptable define(ScriptableObject globals) {
        ScriptableObject prototype =
                (ScriptableObject) Context.getCurrentContext().newObject(globals);
        LambdaConstructor constructor = new LambdaConstructor(
                globals, NAME, 1, (context, scope, arguments) -> new JsDecimal(operand(arguments), prototype));
        constructor.setPrototypeScriptable(prototype);
        Map<String, Method> methods = Map.of(
                "plus", (self, arguments) -> self.add(operand(arguments)),
                "minus", (self, arguments) -> self.subtract(operand(arguments)),
                "times", (self, arguments) -> self.multiply(operand(arguments)),
                "dividedBy", JsDecimal::divide,
                "round", (self, arguments) -> self.setScale(places(arguments, 0), RoundingMode.HALF_UP),
                "compare", (self, arguments) -> self.compareTo(operand(arguments)),
                "toNumber", (self, arguments) -> self.doubleValue(),
                "toString", (self, arguments) -> self.toPlainString(),
                "toJSON", (self, arguments) -> self.toPlainString(),
                "valueOf",
                        (self, arguments) -> {
                            throw ScriptRuntime.typeError("operators would round the Decimal " + self.toPlainString()
                                    + "; use plus, minus, times, dividedBy, compare, toString or toNumber");
                        });
        methods.forEach((name, method) ->
                constructor.definePrototypeMethod(globals, name, 1, (context, scope, self, arguments) -> {
                    Object result =
                            method.call(LambdaConstructor.convertThisObject(self, JsDecimal.class).value, arguments);
                    return result instanceof BigDecimal number ? new JsDecimal(bounded(number), prototype) : result;
                }));
        globals.defineProperty(NAME, constructor, DONTENUM);
        return prototype;
    }

    @Override
    protected Object equivalentValues(Object other) {
        return other instanceof JsDecimal decimal ? (Object) (value.compareTo(decimal.value) == 0) : NOT_FOUND;
    }

    private static BigDecimal bounded(BigDecimal number) {
        if (number.precision() > MOST_DIGITS || number.scale() > MOST_DIGITS) {
            throw ScriptRuntime.rangeError("the Decimal has over 1,000 digits; round it on the way");
        }
        return number;
    }

    private static BigDecimal divide(BigDecimal self, @Nullable Object[] arguments) {
        BigDecimal divisor = operand(arguments);
        if (divisor.signum() == 0) {
            throw ScriptRuntime.rangeError("division by zero; test the divisor first");
        }
        return self.divide(divisor, places(arguments, 1), RoundingMode.HALF_UP);
    }

    private static int places(@Nullable Object[] arguments, int index) {
        if (index < arguments.length
                && arguments[index] instanceof Number places
                && places.doubleValue() == places.intValue()
                && Math.abs(places.doubleValue()) <= DataType.MAX_PRECISION) {
            return places.intValue();
        }
        throw ScriptRuntime.typeError("the number of places is missing or over 38; write round(2) or dividedBy(x, 2)");
    }

    private static BigDecimal operand(@Nullable Object[] arguments) {
        Object given = arguments.length == 0 ? Undefined.instance : arguments[0];
        if (given instanceof JsDecimal decimal) {
            return decimal.value;
        }
        if (given instanceof BigDecimal number) {
            return number;
        }
        if (given instanceof Integer number) {
            return BigDecimal.valueOf(number);
        }
        if (given instanceof BigInteger number) {
            return new BigDecimal(number);
        }
        if (given instanceof Number number) {
            try {
                return JsValues.exact(number.doubleValue());
            } catch (PumphouseException e) {
                throw Sandbox.placed(e);
            }
        }
        String text = Context.toString(given).strip();
        if (!(given instanceof CharSequence) || !PLAIN.matcher(text).matches()) {
            throw ScriptRuntime.typeError(
                    RowErrors.quote(text) + " is not a decimal; give a number, or text such as '-12.50'");
        }
        return new BigDecimal(text);
    }
}
