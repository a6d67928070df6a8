package io.pumphouse.migrate.vb;

import io.pumphouse.migrate.vb.Syntax.Call;
import io.pumphouse.migrate.vb.Syntax.Expression;
import io.pumphouse.migrate.vb.Syntax.Member;
import java.util.Optional;

/** An item of one of DTS's collections, however it is spelt: {@code DTSSource("a")} or {@code DTSSource.Item(1).Value}. */
final class Reference {
    private Reference() {}

    /** The item's name or position, if the expression is an item of this collection. */
    static Optional<Object> in(String collection, Expression expression) {
        if (!(without("Value", expression) instanceof Call call)
                || !(without("Item", call.callee()) instanceof Syntax.Name name)
                || !name.is(collection)
                || call.arguments().size() != 1) {
            return Optional.empty();
        }
        Expression key = call.arguments().get(0);
        if (key instanceof Syntax.Text text) {
            return Optional.of(text.value());
        }
        if (key instanceof Syntax.Numeral number && number.digits().matches("\\d{1,5}")) {
            return Optional.of(Integer.valueOf(number.digits()));
        }
        throw new Untranslatable("it works out which of " + collection + " to use as it runs; name each one");
    }

    private static Expression without(String name, Expression expression) {
        return expression instanceof Member member && member.name().equalsIgnoreCase(name)
                ? member.owner()
                : expression;
    }
}
