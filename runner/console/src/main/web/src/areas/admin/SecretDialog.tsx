import { Button, Copyable, Dialog } from "../../ui";

export interface Shown {
  title: string;
  secret: string;
}

export function SecretDialog({ title, secret, onClose }: Shown & { onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Copyable text={secret} />
      <p className="muted">Copy it now. Only its hash is kept, so it cannot be shown again.</p>
      <div className="form-actions">
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
