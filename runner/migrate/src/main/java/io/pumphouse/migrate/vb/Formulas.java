package io.pumphouse.migrate.vb;

import io.pumphouse.migrate.vb.Syntax.Assign;
import io.pumphouse.migrate.vb.Syntax.Expression;
import io.pumphouse.migrate.vb.Syntax.Name;
import io.pumphouse.migrate.vb.Syntax.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Translates a transformation that only assigns columns to expressions, where those give just the same values. */
public final class Formulas {
    private static final Map<String, String> OF_TEXT =
            Map.of("ucase", "UPPER", "lcase", "LOWER", "trim", "TRIM", "ltrim", "LTRIM", "rtrim", "RTRIM");

    private record Formula(String code, Subtype type, boolean certain) {}

    private final Host host;

    private Formulas(Host host) {
        this.host = host;
    }

    /** Each destination column's expression, or nothing if the script needs JavaScript. */
    public static Optional<Map<String, String>> of(String text, String entry, Host host) {
        List<Statement> all = withoutComments(Parser.parse(text));
        if (all.size() != 1
                || !(all.get(0) instanceof Syntax.Procedure main)
                || !main.name().equalsIgnoreCase(entry)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Formulas(host).columns(main));
        } catch (Untranslatable e) {
            return Optional.empty();
        }
    }

    public static String column(String name) {
        return name.matches("(?!(?i)(true|false|null)$)[A-Za-z_]\\w*") ? name : "[" + name + "]";
    }

    public static String text(String value) {
        return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static List<Statement> withoutComments(List<Statement> body) {
        return body.stream().filter(one -> !(one instanceof Syntax.Comment)).toList();
    }

    private Map<String, String> columns(Syntax.Procedure main) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (Statement statement : withoutComments(main.inner())) {
            if (!(statement instanceof Assign assign)) {
                throw needsScript();
            }
            if (assign.target() instanceof Name result && result.is(main.name())) {
                require(assign.value() instanceof Name status && status.is("DTSTransformStat_OK"));
                continue;
            }
            Object key = Reference.in("DTSDestination", assign.target()).orElseThrow(Formulas::needsScript);
            Host.Slot column = host.destination(key, false);
            Formula value = of(assign.value());
            require(value.type() == column.type()
                    || (value.type() == Subtype.INTEGER && column.type() == Subtype.NUMBER));
            columns.put(column.name(), value.code());
        }
        return columns;
    }

    private Formula of(Expression expression) {
        Optional<Formula> slot = Reference.in("DTSSource", expression)
                .map(host::source)
                .map(source -> new Formula(column(source.name()), source.type(), false))
                .or(() -> Reference.in("DTSGlobalVariables", expression)
                        .map(key -> host.global(key.toString()))
                        .map(variable -> new Formula("@" + variable.name(), variable.type(), false)));
        if (slot.isPresent()) {
            return slot.get();
        } else if (expression instanceof Syntax.Text text) {
            return new Formula(text(text.value()), Subtype.TEXT, true);
        } else if (expression instanceof Syntax.Numeral) {
            return new Formula(count(expression), Subtype.INTEGER, true);
        } else if (expression instanceof Syntax.Binary binary
                && binary.operator().equals("&")) {
            return joined(binary);
        } else if (expression instanceof Syntax.Call call && call.callee() instanceof Name name) {
            return call(name.text().toLowerCase(Locale.ROOT), call.arguments());
        }
        throw needsScript();
    }

    /** A Null counts as no text, unless both sides are Null. */
    private Formula joined(Syntax.Binary binary) {
        List<Formula> sides = List.of(of(binary.left()), of(binary.right()));
        require(sides.stream().anyMatch(Formula::certain));
        List<String> parts = new ArrayList<>();
        for (Formula side : sides) {
            require(side.type() == Subtype.TEXT);
            parts.add(side.certain() ? side.code() : "REPLACENULL(" + side.code() + ", \"\")");
        }
        return new Formula(String.join(" + ", parts), Subtype.TEXT, true);
    }

    private Formula call(String name, List<Expression> arguments) {
        require(!arguments.isEmpty());
        Formula text = of(arguments.get(0));
        require(text.type() == Subtype.TEXT);
        String function = switch (name + arguments.size()) {
            case "left2", "right2", "len1" -> name.toUpperCase(Locale.ROOT);
            case "mid3" -> "SUBSTRING";
            default -> arguments.size() == 1 ? OF_TEXT.getOrDefault(name, "") : "";
        };
        require(!function.isEmpty());
        StringBuilder code = new StringBuilder(function + "(" + text.code());
        arguments.stream().skip(1).forEach(argument -> code.append(", " + count(argument)));
        return new Formula(code + ")", name.equals("len") ? Subtype.INTEGER : Subtype.TEXT, text.certain());
    }

    private static String count(Expression expression) {
        if (expression instanceof Syntax.Numeral number && number.digits().matches("\\d{1,9}")) {
            return number.digits();
        }
        throw needsScript();
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw needsScript();
        }
    }

    private static Untranslatable needsScript() {
        return new Untranslatable("no expression says this");
    }
}
