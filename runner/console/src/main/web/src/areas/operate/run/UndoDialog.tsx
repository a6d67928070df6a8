import { useState } from "react";
import { api, url } from "../../../api";
import { Dialog, Form, formatCount, Notice, Table, TextField, toast } from "../../../ui";

interface Reversal {
  connection: string;
  table: string;
  scope: Record<string, string>;
  removed: number;
  restored: number;
}

/** A dry run comes first, and again whenever what may stay is changed. */
export function UndoDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const [names, setNames] = useState("");
  const [tried, setTried] = useState<{ names: string; reversals: Reversal[] }>();
  const plan = tried?.names === names ? tried.reversals : undefined;
  const path = url`/api/runs/${id}/undo`;
  const request = {
    leave: names
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean),
  };
  const rehearse = async () => {
    const { reversals } = await api.post<{ reversals: Reversal[] }>(`${path}/dry-run`, request);
    setTried({ names, reversals });
  };
  const undo = async () => {
    await api.post(path, request);
    toast("The run is undone");
    onClose();
  };
  return (
    <Dialog title="Undo this run?" wide onClose={onClose}>
      <Form
        submit={plan ? "Undo run" : "Dry run"}
        danger={Boolean(plan)}
        onSubmit={plan ? undo : rehearse}
        onCancel={onClose}
      >
        <p>
          An undo removes the rows that the run stamped, and restores those that it replaced. A dry run shows which.
        </p>
        <TextField
          label="Leave"
          hint="Steps or tables whose changes cannot be undone and may stay, with commas between."
          value={names}
          onChange={setNames}
        />
        {plan && (
          <>
            <Notice>Nothing has changed yet. An undo would do this.</Notice>
            <Table
              label="What an undo would do"
              rows={plan}
              columns={[
                { header: "Connection", cell: (row) => row.connection },
                { header: "Table", cell: (row) => row.table },
                {
                  header: "Rows with",
                  cell: ({ scope }) =>
                    Object.entries(scope)
                      .map((pair) => pair.join(" = "))
                      .join(", ") || "–",
                },
                { header: "Removed", end: true, cell: (row) => formatCount(row.removed) },
                { header: "Restored", end: true, cell: (row) => formatCount(row.restored) },
              ]}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}
