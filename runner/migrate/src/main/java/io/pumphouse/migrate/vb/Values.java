package io.pumphouse.migrate.vb;

import static java.util.stream.Collectors.joining;

import io.pumphouse.migrate.draft.Naming;
import io.pumphouse.migrate.vb.Syntax.Binary;
import io.pumphouse.migrate.vb.Syntax.Call;
import io.pumphouse.migrate.vb.Syntax.Expression;
import io.pumphouse.migrate.vb.Syntax.Member;
import io.pumphouse.migrate.vb.Syntax.Name;
import io.pumphouse.migrate.vb.Syntax.Procedure;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Translates one script's expressions to JavaScript, and knows its names. */
final class Values {
    static final String RESULT = "result";

    private static final Map<String, String> PROGRESS = Map.of(
            "currentsourcerow", "pump.read", "destinationrowscomplete", "pump.written", "errorrows", "pump.rejected");

    final Map<String, Procedure> procedures = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, String> shared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, String> locals = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    @Nullable
    Procedure current;

    boolean usesResult;

    private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Host host;
    private final Naming naming;
    private int calls;

    Values(Host host, Naming naming) {
        this.host = host;
        this.naming = naming;
    }

    /** One spelling for all of a name's, which JavaScript allows and no other script of the step has. */
    String spelling(String name) {
        return spellings.computeIfAbsent(name, naming::unique);
    }

    /** A name for a value that the translation has to keep. */
    String fresh(String wanted) {
        String name = naming.unique(wanted);
        // No VBScript name has a space, so the author's cannot be taken for this one.
        spellings.put(" " + name, name);
        return " " + name;
    }

    boolean isResult(Expression expression) {
        return current != null && expression instanceof Name name && name.is(current.name());
    }

    Js of(Expression expression) {
        return of(expression, false);
    }

    String test(Expression expression) {
        Js test = of(expression, true);
        return test.type() == Subtype.BOOLEAN || test.type().isNumeric()
                ? test.code()
                : "vb.asBoolean(" + test.code() + ")";
    }

    private Js of(Expression expression, boolean asTest) {
        Optional<Js> slot = slot(expression);
        if (slot.isPresent()) {
            Js value = slot.get();
            return value.type() == Subtype.DATE ? Js.maybe("vb.asDate(" + value.code() + ")", Subtype.DATE) : value;
        } else if (expression instanceof Syntax.Text text) {
            return Js.text(text.value());
        } else if (expression instanceof Syntax.Numeral number) {
            String digits = number.digits();
            return Js.certain(digits, digits.matches("-?\\d+") ? Subtype.INTEGER : Subtype.NUMBER);
        } else if (expression instanceof Name name) {
            return name(name);
        } else if (expression instanceof Syntax.Unary unary) {
            return unary(unary);
        } else if (expression instanceof Binary binary) {
            return binary(binary, asTest);
        }
        return call(expression instanceof Call call ? call : new Call(expression, List.of()));
    }

    private Optional<Js> slot(Expression expression) {
        return Reference.in("DTSSource", expression)
                .map(key -> read("source", host.source(key)))
                .or(() -> Reference.in("DTSDestination", expression)
                        .map(key -> read("target", host.destination(key, false))))
                .or(() -> Reference.in("DTSGlobalVariables", expression).map(key -> global(key.toString())));
    }

    private Js global(String name) {
        Js value = read("variables", host.global(name));
        // One that the package does not declare starts as Empty.
        return value.type() == Subtype.ANY ? new Js(value.code() + " ?? undefined", Subtype.ANY, false, true) : value;
    }

    private static Js read(String owner, Host.Slot slot) {
        return Js.maybe(Js.property(owner, slot.name()), slot.type());
    }

    String assignment(Expression target, Expression expression) {
        Js value = of(expression);
        Optional<Js> stored = Reference.in("DTSDestination", target)
                .map(key -> read("target", host.destination(key, true)))
                .or(() -> Reference.in("DTSGlobalVariables", target)
                        .map(key -> read("variables", host.assignGlobal(key.toString(), value.type()))));
        if (stored.isPresent()) {
            Subtype wanted = stored.get().type();
            return stored.get().code() + " = "
                    + slot(expression)
                            .filter(copied -> copied.type() == wanted && wanted != Subtype.ANY)
                            .map(Js::code)
                            .orElseGet(() -> value.storedAs(wanted));
        }
        if (target instanceof Name name) {
            return variable(name) + " = " + value.code();
        }
        if (target instanceof Call call && call.callee() instanceof Name array && isVariable(array)) {
            return "vb.setItem(" + variable(array) + ", " + index(call) + ", " + value.code() + ")";
        }
        throw unknown(target);
    }

    /** VBScript makes a variable where it first meets one. */
    String variable(Name name) {
        if (isResult(name)) {
            usesResult = true;
            return RESULT;
        }
        if (!isVariable(name)) {
            (current == null ? shared : locals).put(name.text(), "");
        }
        return spelling(name.text());
    }

    private boolean isVariable(Name name) {
        return locals.containsKey(name.text()) || shared.containsKey(name.text());
    }

    private Js name(Name name) {
        if (isResult(name) || isVariable(name)) {
            return Js.maybe(variable(name), Subtype.ANY);
        }
        return call(new Call(name, List.of()));
    }

    private Js unary(Syntax.Unary unary) {
        if (unary.operator().equals("new")) {
            throw unknown(unary.operand());
        }
        Js operand = of(unary.operand());
        if (unary.operator().equals("not")) {
            return Operators.not(operand);
        }
        return unary.operand() instanceof Syntax.Numeral
                ? Js.certain("-" + operand.code(), operand.type())
                : Operators.binary("*", Js.certain("-1", Subtype.INTEGER), operand, false);
    }

    private Js binary(Binary binary, boolean asTest) {
        String operator = binary.operator();
        if (asTest && (operator.equals("and") || operator.equals("or"))) {
            Js left = of(binary.left(), true);
            int callsBefore = calls;
            Js right = of(binary.right(), true);
            // VBScript works out both sides, which matters if the second has effects.
            if (left.type() == Subtype.BOOLEAN && right.type() == Subtype.BOOLEAN && calls == callsBefore) {
                return Js.infix(left, operator.equals("and") ? "&&" : "||", right, Subtype.BOOLEAN);
            }
        }
        return Operators.binary(operator, of(binary.left()), of(binary.right()), asTest);
    }

    Js call(Call call) {
        if (call.callee() instanceof Member member) {
            return method(member, call);
        }
        if (!(call.callee() instanceof Name name)) {
            return item(of(call.callee()).code(), call);
        }
        Procedure procedure = procedures.get(name.text());
        if (procedure != null) {
            checkByReference(procedure, call);
            calls++;
            return Js.maybe(spelling(procedure.name()) + "(" + arguments(call) + ")", Subtype.ANY);
        }
        if (isVariable(name)) {
            return item(variable(name), call);
        }
        if (name.is("MsgBox") && !call.arguments().isEmpty()) {
            return Js.maybe("log.info(vb.asText(" + of(call.arguments().get(0)).code() + "))", Subtype.ANY);
        }
        return Builtins.call(
                        name.text(), call.arguments().stream().map(this::of).toList())
                .orElseThrow(() -> unknown(name));
    }

    private Js item(String array, Call call) {
        return Js.maybe("vb.item(" + array + ", " + index(call) + ")", Subtype.ANY);
    }

    String index(Call call) {
        if (call.arguments().size() != 1) {
            throw new Untranslatable("it has an array that is not a plain list; rewrite it in JavaScript");
        }
        return of(call.arguments().get(0)).code();
    }

    private String arguments(Call call) {
        return call.arguments().stream().map(argument -> of(argument).code()).collect(joining(", "));
    }

    private Js method(Member member, Call call) {
        String method = member.name().toLowerCase(Locale.ROOT);
        Optional<Object> lookup = Reference.in("DTSLookups", member.owner());
        if (lookup.isPresent() && method.equals("execute")) {
            calls++;
            String name = host.lookup(lookup.get().toString());
            return Js.maybe("vb.found(lookups." + name + "(" + arguments(call) + "))", Subtype.ANY);
        }
        if (member.owner() instanceof Name owner) {
            if (owner.is("DTSTransformPhaseInfo") && PROGRESS.containsKey(method)) {
                return Js.certain(PROGRESS.get(method), Subtype.INTEGER);
            }
            if (owner.is("DTSPackageLog") && method.equals("writestringtolog")) {
                return Js.maybe("log.info(vb.asText(" + arguments(call) + "))", Subtype.ANY);
            }
        }
        throw unknown(member);
    }

    private void checkByReference(Procedure procedure, Call call) {
        if (call.arguments().size() != procedure.parameters().size()) {
            throw new Untranslatable("it calls " + procedure.name() + " with the wrong number of arguments; mend it");
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            Syntax.Parameter parameter = procedure.parameters().get(i);
            boolean assigned = Syntax.find(procedure.inner(), Syntax.Assign.class)
                    .anyMatch(assign -> assign.target() instanceof Name name && name.is(parameter.name()));
            if (assigned
                    && !parameter.byValue()
                    && call.arguments().get(i) instanceof Name given
                    && isVariable(given)) {
                throw new Untranslatable(procedure.name() + " changes its caller's variable through " + parameter.name()
                        + "; return the value, or mark the parameter ByVal");
            }
        }
    }

    private static Untranslatable unknown(Expression expression) {
        return unknown(spell(expression));
    }

    static Untranslatable unknown(String what) {
        String name = what.toLowerCase(Locale.ROOT);
        if (name.contains(".parent")) {
            return new Untranslatable("it reads or rewrites its own package; use variables, conditions and loops");
        }
        return new Untranslatable(
                name.matches("(create|get|activex)object.*")
                        ? "it uses a COM object; use steps such as files, sql and mail"
                        : "it uses " + what + ", which has no translation; rewrite it in JavaScript");
    }

    private static String spell(Expression expression) {
        if (expression instanceof Member member) {
            return spell(member.owner()) + "." + member.name();
        } else if (expression instanceof Call call) {
            return spell(call.callee());
        }
        return expression instanceof Name name ? name.text() : "an object";
    }
}
