package io.pumphouse.migrate.vb;

import io.pumphouse.migrate.draft.Naming;
import java.util.List;
import java.util.Locale;

/** An ActiveX script on its way to JavaScript. Its rows are {@code source} and {@code target}. */
public interface Script {
    /** The JavaScript name of one of its functions. */
    String function(String name);

    String code();

    /** Scripts that end up in one text share one {@link #naming}. */
    static Script of(String language, String text, Host host, Naming naming) {
        return switch (language.toLowerCase(Locale.ROOT)) {
            case "", "vbscript" -> new VbScript(text, host, naming);
            case "jscript", "javascript" -> new JScript(text, host, naming);
            default -> throw new Untranslatable("its script is in " + language + "; rewrite it in JavaScript");
        };
    }

    /** The statement that copies a source's column to a destination's. */
    static String copy(String source, Subtype given, String destination, Subtype wanted) {
        String value = Js.property("source", source);
        return Js.property("target", destination) + " = "
                + (given == wanted ? value : Js.maybe(value, given).storedAs(wanted)) + ";\n";
    }

    /** One that gives no name that JavaScript or the sandbox has a use for. */
    static Naming naming() {
        Naming naming = new Naming();
        List.of("""
                arguments await break case catch class const continue debugger default delete do else enum eval export
                extends false finally for function if import in infinity instanceof let nan new null return super
                switch this throw true try typeof undefined var void while with yield object array string number math
                date error regexp json boolean map set decimal vb source target variables lookups log fail reject pump
                row out status result write skip hold repeat stop transform presource postsource transformfailure insertsuccess
                insertfailure batchcomplete pumpcomplete""".split("\\s+", -1)).forEach(naming::unique);
        return naming;
    }
}
