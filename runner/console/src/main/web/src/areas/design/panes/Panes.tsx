import { X } from "lucide-react";
import { useState } from "react";
import { kindsOf } from "../../../graph/schema";
import { asList, asMapping, type Mapping } from "../../../graph/values";
import { Badge, Button, SelectField, Tabs } from "../../../ui";
import { useTables } from "../api";
import { useDesign } from "../design";
import { RecordForm } from "../forms/RecordForm";
import { Setting } from "../forms/Setting";
import { inner } from "../forms/slot";
import { insertItem, setValue } from "../text/edits";
import { blank } from "../text/steps";
import { entryAt } from "../view";
import { NodeProperties, StepProperties } from "./Properties";

const tabs = [
  { key: "properties", label: "Properties" },
  { key: "variables", label: "Variables" },
  { key: "triggers", label: "Triggers" },
  { key: "connections", label: "Connections" },
] as const;
type Tab = (typeof tabs)[number]["key"];

export function Panes() {
  const { outline, schema, flow, selected } = useDesign();
  const [choice, setChoice] = useState({ tab: "properties" as Tab, selected });
  const tabOfKey = new Map<unknown, Tab>([
    ["variables", "variables"],
    ["parameters", "variables"],
    ["triggers", "triggers"],
  ]);
  const tab = choice.selected === selected ? choice.tab : (tabOfKey.get(selected?.[0]) ?? "properties");
  const { step = flow, node } = entryAt(outline, selected);
  const root = { at: [], value: outline.written };
  const own = Object.keys(schema.properties ?? {}).filter(
    (key) => !tabOfKey.has(key) && key !== "steps" && key !== "events",
  );
  return (
    <aside className="design-panes">
      <Tabs label="Panes" tabs={tabs} value={tab} onChange={(key) => setChoice({ tab: key, selected })} />
      <div key={`${tab} ${(node ?? step)?.at} ${(node ?? step)?.kind}`} className="design-pane stack">
        {tab === "properties" &&
          step &&
          (node ? <NodeProperties {...{ step, node }} /> : <StepProperties step={step} />)}
        {tab === "properties" && !step && (
          <RecordForm schema={schema} slot={root} keys={{ all: own, first: own, more: "" }} />
        )}
        {tab === "variables" &&
          ["parameters", "variables"].map((key) => (
            <Setting key={key} label={key} schema={schema.properties?.[key]} slot={inner(root, key)} />
          ))}
        {tab === "triggers" && <Triggers triggers={asList(outline.written.triggers).map(asMapping)} />}
        {tab === "connections" && <Connections />}
      </div>
    </aside>
  );
}

function Triggers({ triggers }: { triggers: Mapping[] }) {
  const { schema, edit } = useDesign();
  const kinds = kindsOf(schema, "trigger");
  const remove = (index: number) =>
    edit((text) => setValue(text, triggers.length > 1 ? ["triggers", index] : ["triggers"], undefined));
  return (
    <>
      {triggers.map((trigger, index) => {
        const kind = Object.keys(trigger)[0] ?? "";
        const slot = { at: ["triggers", index, kind], value: trigger[kind], cleared: {} };
        return (
          <section key={`${index} ${kind}`} className="design-section stack">
            <header className="design-line">
              <h3 className="grow">{kind}</h3>
              <Button kind="quiet" icon={X} label={`Remove ${kind}`} onClick={() => remove(index)} />
            </header>
            {kinds.get(kind)?.properties ? (
              <RecordForm schema={kinds.get(kind) ?? {}} slot={slot} />
            ) : (
              <Setting label={kind} schema={kinds.get(kind)} slot={slot} />
            )}
          </section>
        );
      })}
      <SelectField
        label="Add a trigger"
        hint={triggers.length ? undefined : "With none, it runs only when someone starts it."}
        value=""
        options={["", ...kinds.keys()]}
        onChange={(kind) =>
          edit((text) => insertItem(text, ["triggers"], triggers.length, { [kind]: blank(kinds.get(kind)) }))
        }
      />
    </>
  );
}

function Connections() {
  const { vocabulary, outline } = useDesign();
  const [open, setOpen] = useState<string>();
  const { data, error } = useTables(open);
  const written = JSON.stringify(outline.written);
  return (
    <>
      {vocabulary.connections.map(({ name, kind, database }) => (
        <section key={name} className="design-section">
          <div className="design-line">
            <div className="grow">
              <strong>{name}</strong>{" "}
              {written.includes(`onnection":${JSON.stringify(name)}`) && <Badge tone="info">used</Badge>}
              <div className="hint">{kind}</div>
            </div>
            {database && (
              <Button aria-pressed={open === name} onClick={() => setOpen(open === name ? undefined : name)}>
                Tables
              </Button>
            )}
          </div>
          {open === name && (
            <div className={error ? "hint invalid" : "mono"}>
              {error?.message ?? (data && (data.tables.map((table) => table.name).join(", ") || "It has no tables."))}
            </div>
          )}
        </section>
      ))}
      <div className="hint">Connections and their passwords are set in the worker's configuration file.</div>
    </>
  );
}
