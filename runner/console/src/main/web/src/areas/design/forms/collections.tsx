import { X } from "lucide-react";
import { use, useEffect, useRef, type ReactNode } from "react";
import { resolve } from "../../../graph/schema";
import { asList, asMapping, type Value } from "../../../graph/values";
import { Button } from "../../../ui";
import { useDesign } from "../design";
import { insertItem, renameKey, setValue } from "../text/edits";
import { Setting, useSuggestions, type SettingProps } from "./Setting";
import { inner, SurroundingsContext, useSlot } from "./slot";
import { TextInput } from "./TextInput";

function Group({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="design-group">
      <legend>{label}</legend>
      {children}
      {hint && <div className="hint">{hint}</div>}
    </fieldset>
  );
}

export function ListField({ label, hint, schema, slot }: SettingProps) {
  const item = resolve(useDesign().schema, schema?.items);
  const { put, change } = useSlot(slot);
  const items = asList(slot.value);
  const suggestions = useSuggestions(item["x-kind"], slot).filter((name) => !items.includes(name));
  const add = (value: Value) => change((text) => insertItem(text, slot.at, items.length, value));
  const remove = (index: number) =>
    items.length > 1 ? change((text) => setValue(text, [...slot.at, index], undefined)) : put();
  const isRecord = item["x-kind"] === "record" && !item["x-shorthand"];
  return (
    <Group label={label} hint={hint}>
      {items.map((_, index) => (
        <div key={index} className="design-entry">
          <Setting
            label={`${label} ${index + 1}`}
            unlabelled
            schema={item}
            slot={Array.isArray(slot.value) ? inner(slot, index, "") : slot}
          />
          <Button kind="quiet" icon={X} label={`Remove ${label} ${index + 1}`} onClick={() => remove(index)} />
        </div>
      ))}
      {isRecord ? (
        <Button onClick={() => add({})}>Add to {label}</Button>
      ) : (
        <TextInput
          label={`Add to ${label}`}
          placeholder="Add…"
          {...{ suggestions }}
          unlabelled
          whole
          value=""
          onCommit={add}
        />
      )}
      {item["x-kind"] === "column" && suggestions.length > 0 && (
        <div className="design-chips">
          {suggestions.map((name) => (
            <button key={name} type="button" aria-label={`Add ${name} to ${label}`} onClick={() => add(name)}>
              + {name}
            </button>
          ))}
        </div>
      )}
    </Group>
  );
}

export function MapField({ label, hint, schema, slot }: SettingProps) {
  const { put, change } = useSlot(slot);
  const { columns } = use(SurroundingsContext);
  const keys = Object.keys(asMapping(slot.value));
  const suggestions = columns.map(({ name }) => name).filter((name) => !keys.includes(name));

  // A new entry's value is what gets typed next.
  const rows = useRef<HTMLDivElement>(null);
  const added = useRef(false);
  useEffect(() => {
    const value = rows.current?.lastElementChild?.querySelector(".design-value");
    if (added.current) value?.querySelector<HTMLElement>("input, select, [contenteditable]")?.focus();
    added.current = false;
  }, [keys.length]);

  const add = (key: string) => {
    if (keys.includes(key)) return;
    const first = (text: string) => setValue(text, slot.at, { [key]: "" }, slot.above);
    added.current = change((text) => (keys.length ? setValue(text, [...slot.at, key], "") : first(text)));
  };
  const remove = (key: string) =>
    keys.length > 1 ? change((text) => setValue(text, [...slot.at, key], undefined)) : put();
  return (
    <Group label={label} hint={hint}>
      <div ref={rows} className="design-entries">
        {keys.map((key, index) => (
          <div key={index} className="design-entry keyed">
            <TextInput
              label={`Name of ${key}`}
              unlabelled
              whole
              value={key}
              onCommit={(name) => name && change((text) => renameKey(text, [...slot.at, key], name))}
            />
            <div className="design-value">
              <Setting label={key} unlabelled schema={schema?.additionalProperties || {}} slot={inner(slot, key, "")} />
            </div>
            <Button kind="quiet" icon={X} label={`Remove ${key}`} onClick={() => remove(key)} />
          </div>
        ))}
      </div>
      <TextInput
        label={`Add to ${label}`}
        placeholder="Add a name…"
        {...{ suggestions }}
        unlabelled
        whole
        value=""
        onCommit={add}
      />
    </Group>
  );
}
