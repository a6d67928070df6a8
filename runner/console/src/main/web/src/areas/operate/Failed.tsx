import { CircleCheck, RotateCw } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { api, url, useQuery, useRole } from "../../api";
import {
  Button,
  Card,
  Checkbox,
  ConfirmButton,
  Dialog,
  Empty,
  Form,
  Loaded,
  Page,
  StatusBadge,
  Table,
  Time,
  toast,
  type Column,
} from "../../ui";
import { POLL, type Status } from "./model";
import { RunLink } from "./RunTable";
import { useSettings } from "./useSettings";

interface Message {
  queue: string;
  run: string;
  failed: string;
  status: Status;
  code: string;
  reason: string;
}

const pathOf = ({ queue, run }: Message) => url`/api/queues/${queue}/failed/${run}`;

const columns: Column<Message>[] = [
  {
    header: "Queue and run",
    cell: ({ queue, run }) => (
      <>
        {queue}
        <div className="op-note">
          <RunLink id={run} />
        </div>
      </>
    ),
  },
  { header: "Failed", cell: ({ failed }) => <Time at={failed} /> },
  { header: "Run is now", cell: ({ status }) => <StatusBadge status={status} /> },
  {
    header: "Reason",
    cell: ({ code, reason }) => (
      <>
        <div className="op-text">{reason}</div>
        <div className="op-note mono">{code}</div>
      </>
    ),
  },
];

export default function Failed() {
  const [{ queue }] = useSettings();
  const query = useQuery<{ messages: Message[] }>("/api/failed", POLL);
  const [replaying, setReplaying] = useState<Message>();
  const actions: Column<Message> = {
    header: "Actions",
    unlabelled: true,
    end: true,
    cell: (message) => (
      <div className="op-actions">
        <Button icon={RotateCw} onClick={() => setReplaying(message)}>
          Replay
        </Button>
        <ConfirmButton
          question="Dismiss this message?"
          confirm="Dismiss message"
          consequence="It leaves the failed queue, and its run is dismissed. The run can be retried for 30 days more."
          onConfirm={() => api.post(`${pathOf(message)}/dismiss`).then(query.reload)}
        >
          Dismiss
        </ConfirmButton>
      </div>
    ),
  };
  const mayAct = useRole("operator");
  return (
    <Page
      title="Failed messages"
      subtitle={
        queue ? (
          <>
            In {queue}. <Link to="/failed">Show all queues</Link>
          </>
        ) : (
          "The oldest 200 of each queue."
        )
      }
    >
      <Card flush>
        <Loaded query={query}>
          {({ messages }) => (
            <Table
              label="Failed messages"
              rows={messages.filter((message) => !queue || message.queue === queue)}
              rowKey={(message) => pathOf(message) + message.failed}
              columns={mayAct ? [...columns, actions] : columns}
              empty={<Empty icon={CircleCheck} title="No message has failed" />}
            />
          )}
        </Loaded>
      </Card>
      {replaying && (
        <Replay
          message={replaying}
          onClose={() => {
            setReplaying(undefined);
            query.reload();
          }}
        />
      )}
    </Page>
  );
}

function Replay({ message, onClose }: { message: Message; onClose: () => void }) {
  const [force, setForce] = useState(false);
  const replay = async () => {
    await api.post(`${pathOf(message)}/replay`, { force });
    toast("The replay has begun");
    onClose();
  };
  return (
    <Dialog title="Replay this message?" onClose={onClose}>
      <Form submit="Replay message" onSubmit={replay} onCancel={onClose}>
        <p>
          Its run goes on with the package as it is now, and keeps its finished steps. The message leaves this list if
          the run succeeds.
        </p>
        <Checkbox label="Force it, though later runs changed the same rows" checked={force} onChange={setForce} />
      </Form>
    </Dialog>
  );
}
