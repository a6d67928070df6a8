import { useState } from "react";
import { roles, useUser, type Role, type User } from "../../api";
import { Checkbox, Form, Notice, SelectField, TextField } from "../../ui";
import type { PackageChoice } from "./types";

const powers: Record<Role, string> = {
  sender: "Uploads files to one package, and sees only what became of them.",
  viewer: "Sees runs, with their logs and rejected rows.",
  operator: "Also starts, retries, cancels and undoes runs.",
  designer: "Also edits and debugs packages.",
  admin: "Also manages users and tokens, and reads the audit trail.",
};

interface Props {
  known?: User;
  choices: PackageChoice[];
  onSave: (user: User) => Promise<void>;
  onCancel: () => void;
}

export function UserForm({ known, choices, onSave, onCancel }: Props) {
  const own = useUser().packages;
  const [user, setUser] = useState<User>(known ?? { name: "", role: "viewer", packages: own, parameters: {} });
  const [limited, setLimited] = useState(user.packages.length > 0);
  const change = (part: Partial<User>) => setUser({ ...user, ...part });
  const names = [...new Set([...choices.map((choice) => choice.name), ...own, ...(known?.packages ?? [])])].sort();
  const isSender = user.role === "sender";
  const target = user.packages[0] ?? "";
  const parameters =
    choices.find((choice) => choice.name === target)?.parameters ??
    Object.keys(user.parameters).map((name) => ({ name, required: false }));

  const save = () => {
    if (isSender) {
      const given = parameters.map(({ name }) => [name, user.parameters[name]]).filter(([, value]) => value);
      return onSave({ ...user, packages: [target], parameters: Object.fromEntries(given) });
    }
    if (limited && !user.packages.length) throw new Error("no package is ticked; tick at least one");
    return onSave({ ...user, packages: limited ? user.packages : [], parameters: {} });
  };

  return (
    <Form submit={known ? "Save" : "Add"} onSubmit={save} onCancel={onCancel}>
      {!known && (
        <TextField label="Name" value={user.name} onChange={(name) => change({ name })} required autoComplete="off" />
      )}
      <SelectField
        label="Role"
        hint={powers[user.role]}
        options={roles}
        value={user.role}
        onChange={(role) => change({ role })}
      />
      {isSender ? (
        <>
          <SelectField
            label="Package"
            required
            options={[{ value: "", label: "Choose one" }, ...names]}
            value={target}
            onChange={(name) => change({ packages: [name] })}
          />
          {parameters.map(({ name, required }) => (
            <TextField
              key={name}
              label={name}
              required={required}
              hint="The value for every upload, or ? to ask the sender each time."
              value={user.parameters[name] ?? ""}
              onChange={(value) => change({ parameters: { ...user.parameters, [name]: value } })}
            />
          ))}
        </>
      ) : (
        <>
          <Checkbox label="Limit to some packages" checked={limited} disabled={own.length > 0} onChange={setLimited} />
          {limited && (
            <div
              className="card card-body stack"
              role="group"
              aria-label="Packages"
              style={{ maxHeight: 200, overflow: "auto" }}
            >
              {names.map((name) => (
                <Checkbox
                  key={name}
                  label={name}
                  checked={user.packages.includes(name)}
                  onChange={(ticked) =>
                    change({
                      packages: ticked ? [...user.packages, name] : user.packages.filter((other) => other !== name),
                    })
                  }
                />
              ))}
            </div>
          )}
          {limited && (user.role === "designer" || user.role === "admin") && (
            <Notice tone="warn">
              A package can use every connection and run programs. For this role the limit prevents mistakes, but not
              misuse.
            </Notice>
          )}
        </>
      )}
    </Form>
  );
}
