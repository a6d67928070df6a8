import { useState, type ReactNode } from "react";
import { ApiError } from "../api";
import { Button } from "./Button";
import { Failure } from "./states";

interface FormProps {
  /** The words on its button. */
  submit: string;
  danger?: boolean;
  /** A failure is shown in the form, which keeps what was typed. */
  onSubmit: () => unknown;
  onCancel?: () => void;
  children: ReactNode;
}

export function Form({ submit, danger, onSubmit, onCancel, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError>();
  const send = async () => {
    setBusy(true);
    setError(undefined);
    try {
      await onSubmit();
    } catch (failure) {
      setError(ApiError.of(failure));
    }
    setBusy(false);
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      {children}
      {error && <Failure error={error} />}
      <div className="form-actions">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" kind={danger ? "danger" : "primary"} busy={busy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
