import { snippetCompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import { javascript, javascriptLanguage } from "@codemirror/lang-javascript";
import { sql, StandardSQL } from "@codemirror/lang-sql";
import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import type { Typed } from "../api";

const isIdentifier = (name: string) => /^[\p{L}_][\p{L}\d_]*$/u.test(name);
const option = (label: string, { type }: Typed, boost = 0): Completion => ({ label, detail: type, boost });

/** Offers the options once the text before the cursor ends like `word`. */
function offering(word: RegExp, options: Completion[]): CompletionSource {
  return (context) => {
    const typed = context.matchBefore(word);
    return typed || context.explicit ? { from: typed?.from ?? context.pos, options } : null;
  };
}

const expressions = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^("(\\.|[^"])*"?|'(\\.|[^'])*'?)/)) return "string";
    if (stream.match(/^\d[\w.]*/)) return "number";
    if (stream.match(/^\w+(?=\s*\()|^@\[[^\]]*\]?|^@[\w.]+/)) return "keyword";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

export function expressionLanguage(columns: Typed[], variables: Typed[], functions: string[]): Extension {
  const options = [
    ...columns.map((each) => option(isIdentifier(each.name) ? each.name : `[${each.name}]`, each, 2)),
    ...variables.map((each) => option(each.name.includes("::") ? `@[${each.name}]` : `@${each.name}`, each, 1)),
    ...functions.map((usage) => {
      const label = usage.slice(0, usage.indexOf("("));
      return snippetCompletion(`${label}(\${})`, { label, detail: usage.slice(label.length) });
    }),
  ];
  // An odd number of quotes before the cursor means that it is inside a string.
  const complete: CompletionSource = (context) =>
    /^([^"']|"[^"]*"|'[^']*')*$/.test(context.state.sliceDoc(0, context.pos))
      ? offering(/(?:@\[?|\[|(?<![\w.])[\p{L}_])[\p{L}\d_.]*/u, options)(context)
      : null;
  return [expressions, expressions.data.of({ autocomplete: complete })];
}

export function sqlLanguage(tables: string[], variables: Typed[]): Extension {
  const parameters = variables.filter(({ name }) => !name.includes("::")).map((each) => option(`:${each.name}`, each));
  return [
    sql({ schema: Object.fromEntries(tables.map((table) => [table, []])) }),
    StandardSQL.language.data.of({ autocomplete: offering(/(?<!:):[\w.]*/, parameters) }),
  ];
}

export function scriptLanguage(columns: Typed[]): Extension {
  const fields = ["source", "target"].flatMap((row) =>
    columns.map((each) => option(row + (isIdentifier(each.name) ? `.${each.name}` : `["${each.name}"]`), each)),
  );
  return [javascript(), javascriptLanguage.data.of({ autocomplete: offering(/\b(source|target)\.\w*/, fields) })];
}

/** The functions that a script in a flow can define, with when each is called. */
export const phases = new Map([
  ["preSource(target)", "Before the first row."],
  ["transform(source, target)", "For each row. It may return SKIP, HOLD, REPEAT or STOP."],
  ["transformFailure(source, target, error)", "When transform threw, set a bad value or called reject(reason)."],
  ["insertSuccess(row)", "For each row that a destination took."],
  ["insertFailure(row, error)", "For each row that a destination rejected."],
  ["batchComplete(target)", "After every batchRows rows, and after the last."],
  ["postSource(target)", "After the last row."],
  ["pumpComplete()", "Last, before the step commits."],
]);
