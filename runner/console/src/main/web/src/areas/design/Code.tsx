import { acceptCompletion, autocompletion, closeBrackets, completionKeymap } from "@codemirror/autocomplete";
import { standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { Annotation, Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type RefObject } from "react";
import { editorTheme } from "../../ui/editorTheme";

interface CodeProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onBlur?: () => void;
  /** Should keep its identity between renders. */
  extensions: Extension;
  view?: RefObject<EditorView | undefined>;
  tall?: boolean;
  invalid?: boolean;
}

const fromOutside = Annotation.define<boolean>();
const own = new Compartment();

/** An editor with no history of its own, since the designer has one for the whole package. */
export function Code({ label, value, onChange, onBlur, extensions, view: given, tall, invalid }: CodeProps) {
  const parent = useRef<HTMLDivElement>(null);
  const kept = useRef<EditorView>(undefined);
  const view = given ?? kept;
  const changed = useEffectEvent(onChange);

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        editorTheme,
        own.of([]),
        autocompletion({ icons: false }),
        closeBrackets(),
        bracketMatching(),
        tooltips({ position: "fixed" }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...completionKeymap, ...standardKeymap]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) changed(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [view]);

  useEffect(() => {
    const named = EditorView.contentAttributes.of({ "aria-label": label });
    view.current?.dispatch({ effects: own.reconfigure([extensions, named]) });
  }, [view, extensions, label]);

  useLayoutEffect(() => {
    const old = view.current?.state.doc.toString() ?? "";
    if (old !== value) view.current?.dispatch({ changes: difference(old, value), annotations: fromOutside.of(true) });
  }, [view, value]);

  return (
    <div ref={parent} className={`design-code ${tall ? "tall" : ""} ${invalid ? "invalid" : ""}`} onBlur={onBlur} />
  );
}

/** Only the stretch that differs, so that the cursor and the scroll position stay. */
function difference(old: string, now: string) {
  const most = Math.min(old.length, now.length);
  let from = 0;
  while (from < most && old[from] === now[from]) from++;
  let tail = 0;
  while (tail < most - from && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: now.slice(from, now.length - tail) };
}
