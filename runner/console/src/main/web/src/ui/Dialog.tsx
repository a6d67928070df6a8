import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { Button, type ButtonProps } from "./Button";
import { Form } from "./Form";

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({
  title,
  wide,
  onClose,
  children,
}: {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onCancel={(event) => event.target === ref.current && onClose()}
    >
      <h2 id={id}>{title}</h2>
      <div className="stack">{children}</div>
      <Button kind="quiet" icon={X} label="Close" onClick={onClose} />
    </dialog>
  );
}

interface ConfirmProps extends Omit<ButtonProps, "onClick"> {
  question: string;
  consequence: ReactNode;
  /** The words on the button that confirms. */
  confirm: string;
  onConfirm: () => unknown;
}

/** A button that asks before it does something hard to take back. */
export function ConfirmButton({ question, consequence, confirm, onConfirm, ...button }: ConfirmProps) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button {...button} onClick={() => setAsking(true)} />
      {asking && (
        <Dialog title={question} onClose={close}>
          <Form
            submit={confirm}
            danger
            onCancel={close}
            onSubmit={async () => {
              await onConfirm();
              close();
            }}
          >
            <div>{consequence}</div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
