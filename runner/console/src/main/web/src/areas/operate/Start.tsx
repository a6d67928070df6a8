import { useState } from "react";
import { useNavigate } from "react-router";
import { api, url, useQuery } from "../../api";
import { Card, Copyable, Empty, Field, Form, Loaded, Page, SelectField, TextField } from "../../ui";
import { commandLine } from "./commandLine";
import type { FormField, RunForms } from "./model";
import { useSettings } from "./useSettings";
import "./operate.css";

export default function Start() {
  const forms = useQuery<RunForms>("/api/run-forms", 3000);
  const [settings, change] = useSettings();
  return (
    <Page title="Run a package" subtitle="It runs at once on this worker, beside whatever its triggers start.">
      <Loaded query={forms}>
        {({ packages }) => {
          const names = packages.map((each) => each.packageName);
          const name = settings.packageName || names[0];
          if (!name) return <Empty title="There is no package to run" />;
          const chosen = packages.find((each) => each.packageName === name);
          return (
            <>
              <div className="op-filters">
                <SelectField
                  label="Package"
                  value={name}
                  options={chosen ? names : [name, ...names]}
                  onChange={(packageName) => change({ packageName })}
                />
              </div>
              {chosen ? (
                <RunForm key={name} {...chosen} />
              ) : (
                <Empty title={`This worker has no valid package ${name}`} />
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function RunForm({ packageName, parameters }: RunForms["packages"][number]) {
  const navigate = useNavigate();
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const [upload, setUpload] = useState<{ name: string; file: File }>();
  const typed = [...values].filter(([name, value]) => value && name !== upload?.name);

  const start = async () => {
    const form = new FormData();
    if (upload) {
      typed.forEach(([name, value]) => form.append(name, value));
      form.append(upload.name, upload.file);
    }
    const { run } = await api.post<{ run: string }>(
      url`/api/packages/${packageName}/runs`,
      upload ? form : Object.fromEntries(typed),
    );
    await navigate(url`/runs/${run}`);
  };

  return (
    <div className="columns">
      <Card title="Parameters">
        <Form submit="Run" onSubmit={start}>
          {!parameters.length && <p className="muted">This package takes none.</p>}
          {parameters.map((field) => {
            const { name } = field;
            const control = {
              value: values.get(name) ?? "",
              onChange: (value: string) => setValues(new Map(values).set(name, value)),
            };
            if (field.type !== "file") return <ValueField key={name} field={field} {...control} />;
            const isUploaded = upload?.name === name;
            return (
              <div key={name} className="stack">
                <Field label={name} hint={upload && !isUploaded ? "A run takes one upload." : hintOf(field)}>
                  {(labelled) => (
                    <input
                      type="file"
                      disabled={upload && !isUploaded}
                      {...labelled}
                      required={field.defaultValue === null && !control.value}
                      onChange={({ target }) => {
                        const file = target.files?.[0];
                        setUpload(file && { name, file });
                      }}
                    />
                  )}
                </Field>
                {field.connection && !isUploaded && (
                  <TextField label={`Or its path in ${field.connection}`} {...control} />
                )}
              </div>
            );
          })}
        </Form>
      </Card>
      <Card title="The same at the command line">
        <Copyable text={commandLine(packageName, upload ? [[upload.name, upload.file.name], ...typed] : typed)} />
        <p className="muted">Quoted for sh, bash and zsh.{upload && " Run it in the folder that holds the file."}</p>
      </Card>
    </div>
  );
}

function hintOf({ type, format, description, defaultValue }: FormField): string {
  const kind = type === "file" || type === "string" ? "" : `Type: ${type}${format ? `, as ${format}` : ""}.`;
  return [description, kind, defaultValue === null ? "Required." : `Default: ${defaultValue || "empty"}.`]
    .filter(Boolean)
    .join(" ");
}

function ValueField({ field, ...control }: { field: FormField; value: string; onChange: (value: string) => void }) {
  const common = { label: field.name, hint: hintOf(field), required: field.defaultValue === null, ...control };
  return field.type === "boolean" ? (
    <SelectField {...common} options={["", "true", "false"]} />
  ) : (
    <TextField {...common} type={field.type === "date" && !field.format ? "date" : "text"} />
  );
}
