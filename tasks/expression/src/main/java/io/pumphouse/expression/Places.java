package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Formula;

/** Turns positions in a formula's text into the places that messages name. */
final class Places {
    private Places() {}

    static Location at(Formula formula, int offset) {
        if (!(formula.location() instanceof Location.InText start)) {
            return offset == 0
                    ? formula.location()
                    : Location.named(formula.location() + ", character " + (offset + 1));
        }
        int line = start.line();
        int lineStart = 0;
        String text = formula.text();
        for (int end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', lineStart)) {
            line++;
            lineStart = end + 1;
        }
        // The lines of a YAML block share the indentation of its first.
        return new Location.InText(start.file(), line, start.column() + offset - lineStart);
    }

    static PumphouseException badSyntax(Formula formula, int offset, String problem) {
        return new PumphouseException(ErrorCode.BAD_EXPRESSION, at(formula, offset), problem);
    }
}
