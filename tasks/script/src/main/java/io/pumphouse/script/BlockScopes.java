package io.pumphouse.script;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * In Rhino, a {@code const} in a loop silently keeps its first value, and a {@code let} with no initial value keeps
 * that of the last turn. This rewrites both to a {@code let} with a value, and moves no line.
 */
final class BlockScopes {
    private static final String CONST = "const";
    private static final String LET = "let  ";

    private BlockScopes() {}

    static String mend(String text, Context context, int firstLine) {
        CompilerEnvirons environment = new CompilerEnvirons();
        environment.initFromContext(context);
        // Rhino cannot parse "for (const x of xs)". This copy has the same positions, and tells code from strings.
        String probe = text.replaceAll("(?<![\\p{L}\\d_$])const(?![\\p{L}\\d_$])", LET);
        StringBuilder mended = new StringBuilder(text);
        List<Integer> unset = new ArrayList<>();
        new Parser(environment).parse(probe, "script", firstLine).visit(node -> {
            if (node instanceof VariableDeclaration declaration && declaration.isLet()) {
                int start = declaration.getAbsolutePosition();
                if (text.startsWith(CONST, start)) {
                    mended.replace(start, start + CONST.length(), LET);
                }
                for (VariableInitializer variable : declaration.getVariables()) {
                    if (variable.getInitializer() == null && !(declaration.getParent() instanceof ForInLoop)) {
                        unset.add(variable.getTarget().getAbsolutePosition()
                                + variable.getTarget().getLength());
                    }
                }
            }
            return true;
        });
        unset.sort(Comparator.reverseOrder());
        unset.forEach(end -> mended.insert(end, "=void 0"));
        return mended.toString();
    }
}
