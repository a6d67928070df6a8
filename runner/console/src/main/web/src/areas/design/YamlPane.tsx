import { indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useRef } from "react";
import { Code } from "./Code";
import { useDesign } from "./design";
import { lineEnd, trail } from "./text/places";

const extensions = [yaml(), lineNumbers(), EditorView.lineWrapping, highlightActiveLine(), keymap.of([indentWithTab])];

/** The file itself. It follows the choice in the graph. */
export function YamlPane({ onChange }: { onChange: (text: string) => void }) {
  const { text, checked, selected } = useDesign();
  const view = useRef<EditorView>(undefined);

  useEffect(() => {
    const editor = view.current;
    const shown = editor?.state.doc.toString();
    if (!editor || shown === undefined || shown !== checked.text) return;
    const diagnostics = checked.problems.map(({ offset, message, warning }) => ({
      from: offset,
      to: lineEnd(shown, offset),
      severity: warning ? ("warning" as const) : ("error" as const),
      message,
    }));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [checked]);

  useEffect(() => {
    const editor = view.current;
    const anchor = editor && selected && trail(editor.state.doc.toString(), selected).at(-1)?.start;
    if (anchor === undefined) return;
    editor?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }, [selected]);

  return (
    <div className="design-yaml">
      <Code label="Package YAML" value={text} {...{ onChange, extensions, view }} />
    </div>
  );
}
