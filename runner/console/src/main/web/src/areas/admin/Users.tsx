import { KeyRound, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, url, useQuery, useUser, type User } from "../../api";
import { Badge, Button, Card, ConfirmButton, Dialog, Loaded, Page, Table, toast } from "../../ui";
import { SecretDialog, type Shown } from "./SecretDialog";
import type { Secret, UserList } from "./types";
import { UserForm } from "./UserForm";

export default function Users() {
  const self = useUser();
  const list = useQuery<UserList>("/api/users");
  const [editing, setEditing] = useState<{ known?: User }>();
  const [shown, setShown] = useState<Shown>();
  const showPassword = (name: string, { secret }: Secret) => setShown({ title: `The password of ${name}`, secret });

  const save = async ({ name, ...grant }: User) => {
    if (editing?.known) {
      await api.put(url`/api/users/${name}`, grant);
      toast(`Saved ${name}`);
    } else {
      showPassword(name, await api.post<Secret>("/api/users", { name, ...grant }));
    }
    setEditing(undefined);
    list.reload();
  };

  const actions = (user: User) => (
    <>
      <Button kind="quiet" icon={Pencil} label={`Change ${user.name}`} onClick={() => setEditing({ known: user })} />
      <ConfirmButton
        kind="quiet"
        icon={KeyRound}
        label={`Reset the password of ${user.name}`}
        question={`Reset the password of ${user.name}?`}
        consequence="Their sessions end, and you are shown the new password. Their tokens stay."
        confirm="Reset"
        onConfirm={async () => showPassword(user.name, await api.post<Secret>(url`/api/users/${user.name}/password`))}
      />
      <ConfirmButton
        kind="quiet"
        icon={Trash2}
        label={`Remove ${user.name}`}
        question={`Remove ${user.name}?`}
        consequence="Their sessions and tokens end at once. The audit trail keeps their name."
        confirm="Remove"
        onConfirm={() => api.delete(url`/api/users/${user.name}`).then(list.reload)}
      />
    </>
  );

  return (
    <Page
      title="Users"
      subtitle="Logins hold on every worker."
      actions={
        <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
          Add a user
        </Button>
      }
    >
      <Loaded query={list}>
        {({ users }) => (
          <Card flush>
            <Table
              label="Users"
              rows={users}
              rowKey={(user) => user.name}
              columns={[
                {
                  header: "Name",
                  cell: (user) => (
                    <>
                      {user.name} {user.name === self.name && <Badge tone="info">you</Badge>}
                    </>
                  ),
                },
                { header: "Role", cell: (user) => user.role },
                { header: "Packages", cell: (user) => user.packages.join(", ") || <span className="muted">all</span> },
                {
                  header: "Parameters",
                  cell: (user) =>
                    Object.entries(user.parameters)
                      .map((pair) => pair.join(" = "))
                      .sort()
                      .join(", "),
                },
                { header: "Actions", unlabelled: true, end: true, cell: actions },
              ]}
            />
          </Card>
        )}
      </Loaded>
      {editing && (
        <Dialog
          title={editing.known ? `Change ${editing.known.name}` : "Add a user"}
          onClose={() => setEditing(undefined)}
        >
          <UserForm
            known={editing.known}
            choices={list.data?.packages ?? []}
            onSave={save}
            onCancel={() => setEditing(undefined)}
          />
        </Dialog>
      )}
      {shown && <SecretDialog {...shown} onClose={() => setShown(undefined)} />}
    </Page>
  );
}
