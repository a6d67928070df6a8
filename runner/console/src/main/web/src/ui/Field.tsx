import { useId, type ComponentProps, type ReactNode } from "react";

interface Labelled {
  label: string;
  /** Only screen readers get the label, as in a toolbar or a table. */
  unlabelled?: boolean;
  hint?: ReactNode;
  error?: string;
}

interface ControlProps {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid": boolean;
}

/** A label, hint and error around any control. */
export function Field({
  label,
  unlabelled,
  hint,
  error,
  children,
}: Labelled & { children: (control: ControlProps) => ReactNode }) {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id} className={unlabelled ? "visually-hidden" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": Boolean(error) })}
      {note && (
        <div id={`${id}-note`} className={error ? "hint invalid" : "hint"}>
          {note}
        </div>
      )}
    </div>
  );
}

type Props<Tag extends "input" | "textarea" | "select", V> = Labelled & {
  value: V;
  onChange: (value: V) => void;
} & Omit<ComponentProps<Tag>, "value" | "onChange">;

export function TextField({ label, unlabelled, hint, error, onChange, ...rest }: Props<"input", string>) {
  return (
    <Field {...{ label, unlabelled, hint, error }}>
      {(control) => (
        <input
          className="input"
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

export function TextArea({ label, unlabelled, hint, error, onChange, ...rest }: Props<"textarea", string>) {
  return (
    <Field {...{ label, unlabelled, hint, error }}>
      {(control) => (
        <textarea
          className="input"
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

export function SelectField<V extends string>({
  label,
  unlabelled,
  hint,
  error,
  onChange,
  options,
  ...rest
}: Props<"select", V> & { options: readonly (V | { value: V; label: string })[] }) {
  return (
    <Field {...{ label, unlabelled, hint, error }}>
      {(control) => (
        <select className="input" onChange={(event) => onChange(event.target.value as V)} {...control} {...rest}>
          {options
            .map((option) => (typeof option === "string" ? { value: option, label: option } : option))
            .map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
  disabled,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}) {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}
