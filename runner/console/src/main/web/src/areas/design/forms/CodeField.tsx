import { yaml } from "@codemirror/lang-yaml";
import { EditorView } from "@codemirror/view";
import { Maximize2, Table2 } from "lucide-react";
import { use, useMemo, useState } from "react";
import { asText, readValue } from "../../../graph/values";
import { Button, Dialog, Field, SelectField } from "../../../ui";
import { useTables, type Typed } from "../api";
import { Code } from "../Code";
import { useDesign } from "../design";
import { QueryBuilder } from "../sql/QueryBuilder";
import { inline } from "../text/render";
import { expressionLanguage, phases, scriptLanguage, sqlLanguage } from "./languages";
import { SurroundingsContext, useSlot, useTyping, type Slot } from "./slot";
import type { Labelled } from "./TextInput";

/** An expression, SQL, a script, free YAML or text of several lines. */
export function CodeField({ kind, slot, ...labelled }: Labelled & { kind: string; slot: Slot }) {
  const { functions } = useDesign().vocabulary;
  const { columns, variables, connection, inFlow } = use(SurroundingsContext);
  const tables = useTables(kind === "sql" ? connection : undefined).data?.tables;
  const { put, error } = useSlot(slot);
  const [dialog, setDialog] = useState<"large" | "builder">();
  const isYaml = kind === "yaml";
  const typing = useTyping(
    isYaml && slot.value ? inline(slot.value) : asText(slot.value),
    (typed) => put(isYaml ? (readValue(typed) ?? typed) : typed),
    !isYaml,
  );

  // As text, so that a check which finds the same names does not close an open list of completions.
  const known = JSON.stringify([columns, variables]);
  const extensions = useMemo(() => {
    const [columns, variables] = JSON.parse(known) as [Typed[], Typed[]];
    if (kind === "script") return [scriptLanguage(columns), EditorView.lineWrapping];
    if (kind === "yaml") return [yaml(), EditorView.lineWrapping];
    if (kind === "text") return EditorView.lineWrapping;
    const names = tables?.map(({ name }) => name) ?? [];
    const language = kind === "sql" ? sqlLanguage(names, variables) : expressionLanguage(columns, variables, functions);
    return [language, EditorView.lineWrapping];
  }, [kind, known, tables, functions]);

  const isLong = kind === "sql" || kind === "script";
  const editor = <Code label={labelled.label} {...typing} extensions={extensions} tall={isLong} invalid={!!error} />;
  const stubs = kind === "script" && inFlow && <PhaseStubs script={typing.value} onChange={put} />;
  const close = () => {
    typing.onBlur();
    setDialog(undefined);
  };
  return (
    <Field {...labelled} error={error}>
      {() => (
        <>
          {editor}
          {isLong && (
            <div className="design-line">
              {stubs}
              {slot.at.at(-1) === "query" && connection && (
                <Button icon={Table2} onClick={() => setDialog("builder")}>
                  Build query
                </Button>
              )}
              <Button kind="quiet" icon={Maximize2} label="Enlarge" onClick={() => setDialog("large")} />
            </div>
          )}
          {dialog === "large" && (
            <Dialog title={labelled.label} wide onClose={close}>
              <div className="design-large">{editor}</div>
              {error && <div className="hint invalid">{error}</div>}
              {stubs}
            </Dialog>
          )}
          {dialog === "builder" && connection && (
            <QueryBuilder connection={connection} initial={typing.value} onUse={put} onClose={close} />
          )}
        </>
      )}
    </Field>
  );
}

function PhaseStubs({ script, onChange }: { script: string; onChange: (script: string) => void }) {
  const missing = [...phases.keys()].filter(
    (phase) => !new RegExp(`function\\s+${phase.split("(")[0]}\\b`).test(script),
  );
  const stub = (phase: string) => `// ${phases.get(phase)}\nfunction ${phase} {\n}\n`;
  return (
    <SelectField
      label="Add a phase"
      unlabelled
      value=""
      options={[{ value: "", label: "Add a phase…" }, ...missing]}
      onChange={(phase) => onChange(`${script.trimEnd()}\n\n${stub(phase)}`.trimStart())}
    />
  );
}
