import { useState } from "react";
import { uploadSample } from "../../api/samples";
import { Card, Checkbox, Field, Form, SelectField, TextField } from "../../ui";
import { useTables, type Connection } from "../design/api";
import type { Look, Origin } from "./plan";

interface SourceProps {
  places: Connection[];
  look?: Look;
  /** Told when the preview no longer shows the chosen source. */
  onChange: () => void;
  /** `name` suits the destination. */
  onLook: (origin: Origin, name: string) => Promise<void>;
}

const FILE = "";

export function SourceCard({ places, look, onChange, onLook }: SourceProps) {
  const [connection, setConnection] = useState(FILE);
  const [table, setTable] = useState("");
  const [upload, setUpload] = useState<{ file: File; sample?: string }>();
  const [settings, setSettings] = useState<Record<string, string>>({});
  const tables = useTables(connection).data?.tables.map(({ name }) => name) ?? [];
  const setting = (key: string) => ({
    value: settings[key] ?? "",
    onChange: (value: string) => setSettings({ ...settings, [key]: value }),
  });

  const preview = async () => {
    if (connection !== FILE) return onLook({ connection, table, settings: {} }, table.replace(/^.*\./, ""));
    if (!upload) throw new Error("no file is chosen; choose one");
    const sample = upload.sample ?? (await uploadSample(upload.file));
    setUpload({ ...upload, sample });
    return onLook({ sample, settings }, upload.file.name.replace(/\..*$/, ""));
  };
  const pick = (file?: File) => {
    setUpload(file && { file });
    setSettings({});
  };
  const databases = places
    .filter((place) => place.database)
    .map(({ name }) => ({ value: name, label: `A table in ${name}` }));

  return (
    <Card title="1. Source">
      <Form submit="Preview" onSubmit={preview}>
        <div className="columns" onChange={onChange}>
          <SelectField
            label="Read from"
            options={[{ value: FILE, label: "A file" }, ...databases]}
            value={connection}
            onChange={setConnection}
          />
          {connection === FILE ? (
            <Field label="File">
              {(control) => <input type="file" onChange={(event) => pick(event.target.files?.[0])} {...control} />}
            </Field>
          ) : (
            <SelectField label="Source table" required options={["", ...tables]} value={table} onChange={setTable} />
          )}
          {upload?.sample && connection === FILE && look && look.parts.length > 1 && (
            <SelectField label="Sheet or table" options={["", ...look.parts]} {...setting(look.partSetting)} />
          )}
        </div>
        {connection === FILE && (
          <details onChange={onChange}>
            <summary>Layout, if the preview is wrong</summary>
            <div className="columns">
              <TextField label="Header row" type="number" min={1} {...setting("headerRow")} />
              <TextField label="Delimiter" {...setting("delimiter")} />
              <TextField label="Encoding" placeholder="UTF-8" {...setting("encoding")} />
              <TextField label="File in the archive" {...setting("entry")} />
            </div>
            <Checkbox
              label="The first row is data"
              checked={settings.header === "false"}
              onChange={(isData) => setting("header").onChange(isData ? "false" : "")}
            />
          </details>
        )}
      </Form>
    </Card>
  );
}
