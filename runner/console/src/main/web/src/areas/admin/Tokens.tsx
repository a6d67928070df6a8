import { KeySquare, Plus } from "lucide-react";
import { useState } from "react";
import { api, url, useQuery } from "../../api";
import {
  Badge,
  Button,
  Card,
  ConfirmButton,
  Dialog,
  Empty,
  Form,
  Loaded,
  Page,
  SelectField,
  Table,
  TextField,
  Time,
} from "../../ui";
import { SecretDialog, type Shown } from "./SecretDialog";
import type { Secret, UserList } from "./types";

interface Token {
  id: string;
  user: string;
  label: string;
  created: string;
  expires: string | null;
}

const lives = [
  { value: "30d", label: "In 30 days" },
  { value: "90d", label: "In 90 days" },
  { value: "365d", label: "In a year" },
  { value: "", label: "Never" },
];

function TokenForm({ onIssued, onCancel }: { onIssued: (shown: Shown) => void; onCancel: () => void }) {
  const list = useQuery<UserList>("/api/users");
  const [user, setUser] = useState("");
  const [label, setLabel] = useState("");
  const [life, setLife] = useState("90d");
  const users = list.data?.users.map(({ name, role }) => ({ value: name, label: `${name} (${role})` })) ?? [];
  const issue = async () => {
    const { secret } = await api.post<Secret>("/api/tokens", { user, label, life: life || null });
    onIssued({ title: `The new token of ${user}`, secret });
  };
  return (
    <Form submit="Issue" onSubmit={issue} onCancel={onCancel}>
      <SelectField
        label="User"
        hint="The token can do all that this user can."
        error={list.error?.message}
        required
        options={[{ value: "", label: "Choose one" }, ...users]}
        value={user}
        onChange={setUser}
      />
      <TextField label="Label" hint="What it is for." value={label} onChange={setLabel} />
      <SelectField label="Expires" options={lives} value={life} onChange={setLife} />
    </Form>
  );
}

function Expiry({ at }: { at: string | null }) {
  if (!at) return <span className="muted">never</span>;
  return (
    <>
      <Time at={at} /> {new Date(at) < new Date() && <Badge tone="warn">expired</Badge>}
    </>
  );
}

export default function Tokens() {
  const list = useQuery<{ tokens: Token[] }>("/api/tokens");
  const [issuing, setIssuing] = useState(false);
  const [shown, setShown] = useState<Shown>();
  const issued = (secret: Shown) => {
    setIssuing(false);
    setShown(secret);
    list.reload();
  };
  const revoke = (token: Token) => (
    <ConfirmButton
      kind="danger"
      label={`Revoke ${token.label || token.id}`}
      question="Revoke this token?"
      consequence={`Programs that use it can no longer act as ${token.user}.`}
      confirm="Revoke"
      onConfirm={() => api.delete(url`/api/tokens/${token.id}`).then(list.reload)}
    >
      Revoke
    </ConfirmButton>
  );
  return (
    <Page
      title="Tokens"
      subtitle={
        <>
          A program sends one as <code>Authorization: Bearer TOKEN</code> to use <a href="/api/openapi.json">the API</a>
          .
        </>
      }
      actions={
        <Button kind="primary" icon={Plus} onClick={() => setIssuing(true)}>
          Issue a token
        </Button>
      }
    >
      <Loaded query={list}>
        {({ tokens }) => (
          <Card flush>
            <Table
              label="Tokens"
              rows={tokens}
              rowKey={(token) => token.id}
              empty={
                <Empty icon={KeySquare} title="No tokens">
                  Issue one for each program that calls the API.
                </Empty>
              }
              columns={[
                { header: "User", cell: (token) => token.user },
                { header: "Label", cell: (token) => token.label },
                { header: "Id", cell: (token) => <code>{token.id}</code> },
                { header: "Issued", cell: (token) => <Time at={token.created} /> },
                { header: "Expires", cell: (token) => <Expiry at={token.expires} /> },
                { header: "Actions", unlabelled: true, end: true, cell: revoke },
              ]}
            />
          </Card>
        )}
      </Loaded>
      {issuing && (
        <Dialog title="Issue a token" onClose={() => setIssuing(false)}>
          <TokenForm onIssued={issued} onCancel={() => setIssuing(false)} />
        </Dialog>
      )}
      {shown && <SecretDialog {...shown} onClose={() => setShown(undefined)} />}
    </Page>
  );
}
