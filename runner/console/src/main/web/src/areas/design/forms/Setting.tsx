import { use } from "react";
import { resolve, type Schema } from "../../../graph/schema";
import { asText } from "../../../graph/values";
import { SelectField } from "../../../ui";
import { useColumns, useTables } from "../api";
import { useDesign } from "../design";
import { CodeField } from "./CodeField";
import { ListField, MapField } from "./collections";
import { RecordForm } from "./RecordForm";
import { SurroundingsContext, useSlot, type Slot } from "./slot";
import { TextInput, type Labelled } from "./TextInput";

export interface SettingProps extends Labelled {
  schema?: Schema;
  slot: Slot;
}

const types = "string boolean int long double decimal(12,2) date time timestamp timestamptz uuid binary".split(" ");

/** The editor that a setting's schema asks for. */
export function Setting(props: SettingProps) {
  const schema = resolve(useDesign().schema, props.schema);
  const { slot, label, unlabelled } = props;
  const own = { slot, label, unlabelled, hint: unlabelled ? undefined : schema.description };
  const kind = schema["x-kind"] ?? "text";
  if (["expression", "sql", "script", "yaml"].includes(kind)) return <CodeField {...own} kind={kind} />;
  if (kind === "list") return <ListField {...own} schema={schema} />;
  if (kind === "map") return <MapField {...own} schema={schema} />;
  if (kind !== "record") return <Scalar {...own} schema={schema} />;
  if (unlabelled) return <RecordForm schema={schema} slot={slot} entry={label} />;
  return (
    <details className="design-nested" open={Boolean(slot.value) || undefined}>
      <summary>{label}</summary>
      <div className="hint">{own.hint}</div>
      <RecordForm schema={schema} slot={slot} />
    </details>
  );
}

/** The names that a setting of this kind is likely to take. */
export function useSuggestions(kind: string | undefined, slot: Slot): string[] {
  const { columns, connection, table } = use(SurroundingsContext);
  const tables = useTables(kind === "table" ? connection : undefined).data?.tables ?? [];
  const ofTable = slot.at.includes("take") || slot.at.at(-2) === "match";
  const stored = useColumns(kind === "column" && ofTable ? connection : undefined, table).data?.columns;
  if (kind === "column") return (stored ?? columns).map(({ name }) => name);
  if (kind !== "type") return tables.map(({ name }) => name);
  const further = { parameters: ["file"], variables: ["list", "rowset"] };
  return [...types, ...Object.entries(further).flatMap(([key, more]) => (slot.at.includes(key) ? more : []))];
}

function Scalar({ schema = {}, slot, ...labelled }: SettingProps) {
  const { connections } = useDesign().vocabulary;
  const { put, error } = useSlot(slot);
  const kind = schema["x-kind"];
  const suggestions = useSuggestions(kind, slot);
  const value = asText(slot.value);
  const fallback = schema.default === undefined ? "" : String(schema.default);
  const choices =
    kind === "connection"
      ? connections.map(({ name }) => name)
      : kind === "boolean"
        ? ["true", "false"]
        : schema.anyOf?.[0]?.enum;

  const isProse = kind === "text" && ["text", "html", "body", "input"].includes(labelled.label);
  if (isProse || value.includes("\n")) return <CodeField {...labelled} slot={slot} kind="text" />;
  if (choices && !value.includes("${")) {
    const unset = { value: "", label: fallback && `${fallback} (default)` };
    const options = [unset, ...new Set([...choices, value].filter(Boolean))];
    return <SelectField {...labelled} {...{ error, value, options }} onChange={put} />;
  }
  return <TextInput {...labelled} {...{ error, value, suggestions }} placeholder={fallback} onCommit={put} />;
}
