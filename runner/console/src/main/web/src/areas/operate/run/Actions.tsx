import { CircleStop, RotateCw, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, url } from "../../../api";
import { Button, Checkbox, ConfirmButton, Dialog, Form, toast } from "../../../ui";
import { hasEnded, type RunView, type Status } from "../model";
import { UndoDialog } from "./UndoDialog";

export function Actions({ run, onChange }: { run: RunView; onChange: () => void }) {
  const { run: id, status, error, dismissed } = run.summary;
  const [dialog, setDialog] = useState<"retry" | "undo">();
  const close = () => {
    setDialog(undefined);
    onChange();
  };
  const cancel = async () => {
    const after = await api.post<{ status: Status }>(url`/api/runs/${id}/cancel`);
    if (hasEnded(after.status) && after.status !== "cancelled")
      toast(`The run had ${after.status} before it could be stopped`, "warn");
    onChange();
  };
  const ended = hasEnded(status);
  const stands = ended && !run.undoes && !run.undoneBy;
  return (
    <>
      {!ended && (
        <ConfirmButton
          icon={CircleStop}
          question="Cancel this run?"
          confirm="Stop the run"
          onConfirm={cancel}
          consequence="Its unfinished step is rolled back. Steps that have finished stay."
        >
          Cancel run
        </ConfirmButton>
      )}
      {stands && status !== "succeeded" && (
        <Button kind="primary" icon={RotateCw} onClick={() => setDialog("retry")}>
          Retry
        </Button>
      )}
      {stands && status !== "duplicate" && status !== "skipped" && (
        <Button icon={Undo2} onClick={() => setDialog("undo")}>
          Undo
        </Button>
      )}
      {ended && error && !dismissed && (
        <ConfirmButton
          question="Dismiss this run?"
          confirm="Dismiss run"
          onConfirm={() => api.post(url`/api/runs/${id}/dismiss`).then(onChange)}
          consequence="It leaves the overview, and its message leaves the failed queue. It can be retried for 30 days more."
        >
          Dismiss
        </ConfirmButton>
      )}
      {dialog === "retry" && <RetryDialog id={id} onClose={close} />}
      {dialog === "undo" && <UndoDialog id={id} onClose={close} />}
    </>
  );
}

function RetryDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const [latest, setLatest] = useState(false);
  const [force, setForce] = useState(false);
  return (
    <Dialog title="Retry this run?" onClose={onClose}>
      <Form
        submit="Retry run"
        onCancel={onClose}
        onSubmit={() => api.post(url`/api/runs/${id}/retry`, { latest, force }).then(onClose)}
      >
        <p>Steps that have succeeded are kept, and the rest run again.</p>
        <Checkbox label="Use the latest version of the package" checked={latest} onChange={setLatest} />
        <Checkbox
          label="Force it, though it is a duplicate or later runs changed its rows"
          checked={force}
          onChange={setForce}
        />
      </Form>
    </Dialog>
  );
}
