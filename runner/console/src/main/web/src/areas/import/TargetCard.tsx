import { useState } from "react";
import { Link } from "react-router";
import { api, url } from "../../api";
import { Button, Card, Copyable, Dialog, Form, formatCount, Notice, SelectField, TextField } from "../../ui";
import { designerPath, useTables, type Connection, type Opened } from "../design/api";
import { plainName, type mappings, type Origin } from "./plan";

interface Summary {
  run: string;
  error: { message: string } | null;
  steps: { rowsWritten: number }[];
}

interface TargetProps {
  places: Connection[];
  from: Origin;
  columns: ReturnType<typeof mappings>;
  suggested: string;
}

const modes = [
  { value: "append", label: "Add the rows" },
  { value: "replace", label: "Replace all its rows" },
  { value: "upsert", label: "Update by key, and add the rest" },
] as const;

export function TargetCard({ places, from, columns, suggested }: TargetProps) {
  const [connection, setConnection] = useState(places.find((place) => !place.folder)?.name ?? places[0]?.name ?? "");
  const [name, setName] = useState(plainName(suggested));
  const [mode, setMode] = useState<(typeof modes)[number]["value"]>("append");
  const [key, setKey] = useState("");
  const [summary, setSummary] = useState<Summary>();
  const [saving, setSaving] = useState(false);
  const isFolder = places.some((place) => place.name === connection && place.folder);
  const tables = useTables(isFolder ? undefined : connection).data?.tables.map((table) => table.name) ?? [];
  const keys = !isFolder && mode === "upsert" ? key.split(",").map((column) => column.trim()) : [];
  const plan = { from, columns, to: { connection, name, mode: isFolder ? "append" : mode, key: keys } };
  const run = async () => {
    setSummary(undefined);
    setSummary(await api.post<Summary>("/api/import/runs", plan));
  };

  return (
    <Card title="3. Destination" actions={<Button onClick={() => setSaving(true)}>Save as a package</Button>}>
      <Form submit="Run" onSubmit={run} danger={!isFolder && mode === "replace"}>
        <div className="columns">
          <SelectField
            label="Write to"
            options={places.map((place) => place.name)}
            value={connection}
            onChange={setConnection}
          />
          <TextField
            label={isFolder ? "File name" : "Table"}
            hint={isFolder ? "Its ending picks the format. It is replaced whole." : "It is created if there is none."}
            list="tables"
            required
            value={name}
            onChange={setName}
          />
          {!isFolder && <SelectField label="If it has rows" options={modes} value={mode} onChange={setMode} />}
          {keys.length > 0 && (
            <TextField label="Key columns" hint="With commas between" required value={key} onChange={setKey} />
          )}
        </div>
        <datalist id="tables">
          {tables.map((table) => (
            <option key={table} value={table} />
          ))}
        </datalist>
        {summary && (
          <Notice
            tone={summary.error ? "bad" : "good"}
            action={<Link to={url`/runs/${summary.run}`}>Open the run</Link>}
          >
            {summary.error
              ? `Nothing was copied. ${summary.error.message}`
              : `Rows copied: ${formatCount(summary.steps[0]?.rowsWritten ?? 0)}`}
          </Notice>
        )}
      </Form>
      {saving && <SaveDialog plan={plan} suggested={`load-${plainName(name)}`} onClose={() => setSaving(false)} />}
    </Card>
  );
}

function SaveDialog({ plan, suggested, onClose }: { plan: object; suggested: string; onClose: () => void }) {
  const [name, setName] = useState(suggested);
  const [saved, setSaved] = useState<Opened>();
  const save = async () => {
    const { yaml } = await api.post<{ yaml: string }>("/api/import/yaml", { name, plan });
    setSaved(await api.put<Opened>("/api/design/file", { file: `${name}.yaml`, text: yaml }));
  };
  return (
    <Dialog title={saved ? `Saved as ${name}` : "Save as a package"} onClose={onClose}>
      {saved ? (
        <>
          <Copyable text={saved.text} />
          <Link className="button" to={designerPath(saved.file)}>
            Open in the designer
          </Link>
        </>
      ) : (
        <Form submit="Save" onSubmit={save} onCancel={onClose}>
          <TextField label="Package name" required value={name} onChange={setName} />
        </Form>
      )}
    </Dialog>
  );
}
