import { SearchX } from "lucide-react";
import { useState } from "react";
import { useQuery, withQuery } from "../../api";
import { Button, Card, Empty, Loaded, Page, StatusBadge, Table, TextField, Time } from "../../ui";

interface Entry {
  id: string;
  time: string;
  user: string;
  address: string;
  action: string;
  request: string;
  packageName: string | null;
  detail: string | null;
  outcome: string;
}

export default function Audit() {
  const [words, setWords] = useState("");
  const [cursors, setCursors] = useState<string[]>([]);
  const page = useQuery<{ entries: Entry[]; next: string | null }>(
    withQuery("/api/audit", { words: words.trim(), before: cursors.at(-1) }),
    10_000,
  );
  const search = (typed: string) => {
    setWords(typed);
    setCursors([]);
  };
  return (
    <Page
      title="Audit trail"
      subtitle="Who changed what, newest first."
      actions={
        <TextField label="Search" unlabelled type="search" placeholder="Search" value={words} onChange={search} />
      }
    >
      <Loaded query={page}>
        {({ entries, next }) => (
          <>
            <Card flush>
              <Table
                label="Audit trail"
                rows={entries}
                rowKey={(entry) => entry.id}
                empty={
                  words ? (
                    <Empty icon={SearchX} title="Nothing matches">
                      Try a user, an action or a package.
                    </Empty>
                  ) : (
                    <Empty title="Nothing has been changed yet" />
                  )
                }
                columns={[
                  { header: "Time", cell: (entry) => <Time at={entry.time} /> },
                  { header: "User", cell: (entry) => <span className="nowrap">{entry.user}</span> },
                  { header: "Action", cell: (entry) => <div style={{ minWidth: "10em" }}>{entry.action}</div> },
                  { header: "Package", cell: (entry) => <span className="nowrap">{entry.packageName}</span> },
                  {
                    header: "Details",
                    cell: (entry) => (
                      <>
                        {entry.detail && <div>{entry.detail}</div>}
                        <code className="muted">{entry.request}</code>
                      </>
                    ),
                  },
                  { header: "From", cell: (entry) => <span className="muted">{entry.address}</span> },
                  { header: "Outcome", cell: (entry) => <StatusBadge status={entry.outcome} /> },
                ]}
              />
            </Card>
            <div className="form-actions">
              {cursors.length > 0 && <Button onClick={() => setCursors(cursors.slice(0, -1))}>Newer</Button>}
              {next && <Button onClick={() => setCursors([...cursors, next])}>Older</Button>}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
