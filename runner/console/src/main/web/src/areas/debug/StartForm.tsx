import { useState } from "react";
import { uploadSample } from "../../api/samples";
import { Field, Form, SelectField, TextField } from "../../ui";
import type { Asked, Start } from "./types";

const modes = [
  { value: "sample", label: "Sample rows, nothing committed" },
  { value: "dry", label: "All rows, nothing committed" },
  { value: "commit", label: "A real run" },
] as const;

export function StartForm({ parameters, onStart }: { parameters: Asked[]; onStart: (start: Start) => Promise<void> }) {
  const [values, setValues] = useState<Record<string, string>>({});
  const [file, setFile] = useState<File>();
  const [mode, setMode] = useState<(typeof modes)[number]["value"]>("sample");
  const [rows, setRows] = useState("100");
  const start = async () =>
    onStart({
      parameters: Object.fromEntries(Object.entries(values).filter(([, value]) => value)),
      sample: file && (await uploadSample(file)),
      commit: mode === "commit",
      sampleRows: mode === "sample" ? Number(rows) : undefined,
    });
  return (
    <Form submit="Start" onSubmit={start} danger={mode === "commit"}>
      {parameters.map(({ name, type, file: isFile, fallback }) => (
        <TextField
          key={name}
          label={name}
          hint={isFile ? "A path under its connection, or leave it empty and upload a file" : type}
          placeholder={fallback ?? undefined}
          value={values[name] ?? ""}
          onChange={(value) => setValues({ ...values, [name]: value })}
        />
      ))}
      {parameters.some((parameter) => parameter.file) && (
        <Field label="Upload">
          {(control) => <input type="file" onChange={(event) => setFile(event.target.files?.[0])} {...control} />}
        </Field>
      )}
      <SelectField label="Run with" options={modes} value={mode} onChange={setMode} />
      {mode === "sample" && (
        <TextField label="Rows from each source" type="number" min={1} required value={rows} onChange={setRows} />
      )}
    </Form>
  );
}
