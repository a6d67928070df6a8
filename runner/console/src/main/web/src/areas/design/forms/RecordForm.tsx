import { use, useState } from "react";
import type { Schema } from "../../../graph/schema";
import { asMapping, asText, isMapping } from "../../../graph/values";
import { useDesign } from "../design";
import { wrap } from "../text/edits";
import { Setting } from "./Setting";
import { inner, SurroundingsContext, type Slot } from "./slot";

interface RecordFormProps {
  schema: Schema;
  slot: Slot;
  /** Its name, if it is an entry of a list or map. It then shows little until it is unfolded. */
  entry?: string;
  /** The keys to show, if not all, with those to show at first. */
  keys?: { all: string[]; first: string[]; more: string };
  /** The key above which new ones go. */
  above?: string;
}

const SHOWN_AT_FIRST = 4;
const usual = ["columns", "create", "match", "mode", "run", "subject", "take", "text", "to"];
const usualInEntries = ["default", "value"];

/** A settings record's fields. Those that are seldom set are folded away. */
export function RecordForm({ schema, slot, entry, keys, above }: RecordFormProps) {
  const { connections } = useDesign().vocabulary;
  const around = use(SurroundingsContext);
  const { properties = {}, required = [], "x-shorthand": shorthand } = schema;
  const bare = shorthand && !isMapping(slot.value) && (slot.value || entry) ? shorthand : undefined;
  const written = bare ? { [bare]: slot.value } : asMapping(slot.value);
  const all = keys?.all ?? Object.keys(properties).filter((key) => key !== "steps");

  // Settled once, so that no field moves while it is being filled.
  const [first] = useState(() =>
    all.filter((key, index) => {
      if (written[key] || required.includes(key) || key === shorthand) return true;
      if (keys) return keys.first.includes(key);
      return entry
        ? shorthand
          ? usualInEntries.includes(key)
          : index < SHOWN_AT_FIRST
        : index < SHOWN_AT_FIRST || usual.includes(key);
    }),
  );
  const [unfolded, setUnfolded] = useState(false);
  const rest = all.filter((key) => !first.includes(key));

  const slotOf = (key: string): Slot => {
    if (key === bare) return slot;
    if (!bare || !slot.value) return { ...inner(slot, key), above };
    return { at: [...slot.at, key], prepare: (text) => wrap(slot.prepare?.(text) ?? text, slot.at, bare) };
  };
  const field = (key: string) => {
    const isEntry = Boolean(entry) && key === shorthand;
    const label = isEntry && entry ? entry : key;
    return <Setting key={key} label={label} unlabelled={isEntry} schema={properties[key]} slot={slotOf(key)} />;
  };
  const database = connections.find(({ name, database }) => database && name === written.connection)?.name;
  const here = properties.connection ? { ...around, connection: database, table: asText(written.table) } : around;
  return (
    <SurroundingsContext value={here}>
      <div className={entry ? "design-entry-form" : "stack"}>
        {first.map(field)}
        {rest.length > 0 && (
          <details className="design-more" onToggle={(event) => setUnfolded(event.currentTarget.open)}>
            <summary>{keys?.more ?? (entry ? "More" : "More settings")}</summary>
            {unfolded && <div className="stack">{rest.map(field)}</div>}
          </details>
        )}
      </div>
    </SurroundingsContext>
  );
}
