import { Search } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useQuery, withQuery } from "../../api";
import { Button, Card, Empty, Loaded, Notice, Page, SelectField, TextField, Time } from "../../ui";
import { POLL, statuses, type RunForms, type RunList } from "./model";
import { RunLink, RunTable } from "./RunTable";
import { useSettings } from "./useSettings";

/** When a day, or one after it, begins in the browser's zone. */
function startOf(day = "", daysLater = 0): string | undefined {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return day && time.getTime() ? time.toISOString() : undefined;
}

export default function Runs() {
  const [settings, change] = useSettings();
  const { packageName = "", status = "", from = "", to = "", text = "", parent, after } = settings;
  const narrow = (changes: Record<string, string>) => change({ ...changes, after: "" });
  const state = status === "open" ? { open: true } : { status };
  const filter = { packageName, ...state, from: startOf(from), until: startOf(to, 1), text, parent, after };
  const list = useQuery<RunList>(withQuery("/api/runs", filter), text ? undefined : POLL);
  const served = useQuery<RunForms>("/api/run-forms").data?.packages.map((each) => each.packageName) ?? [];
  const isFiltered = Object.keys(settings).length > 0;
  const next = list.data?.next;

  return (
    <Page
      title="Runs"
      subtitle={
        parent && (
          <>
            Started by run <RunLink id={parent} />
          </>
        )
      }
    >
      <div className="op-filters" role="search">
        <TextSearch
          text={text}
          onSearch={(typed) => (typed === text && !after ? list.reload() : narrow({ text: typed }))}
        />
        <SelectField
          label="Package"
          value={packageName}
          onChange={(value) => narrow({ packageName: value })}
          options={[{ value: "", label: "All" }, ...new Set([...served, packageName].filter(Boolean))]}
        />
        <SelectField
          label="Status"
          value={status}
          onChange={(value) => narrow({ status: value })}
          options={[{ value: "", label: "Any" }, ...statuses, { value: "open", label: "failed, not dismissed" }]}
        />
        <DayField label="From" day={from} onChange={(value) => narrow({ from: value })} />
        <DayField label="To" day={to} onChange={(value) => narrow({ to: value })} />
      </div>
      {list.data?.partsSince && (
        <Notice>
          Before <Time at={list.data.partsSince} />, only a whole id, file name or value matches. To find a part of one
          there, choose a package or an earlier day.
        </Notice>
      )}
      <Card flush>
        <Loaded query={list}>
          {({ runs }) => (
            <RunTable
              label="Runs"
              runs={runs}
              empty={
                isFiltered ? (
                  <Empty icon={Search} title="No run matches" action={<Link to="/runs">Show all runs</Link>} />
                ) : (
                  <Empty title="Nothing has run yet">
                    A run appears here when a message, a file or a schedule starts a package.
                  </Empty>
                )
              }
            />
          )}
        </Loaded>
      </Card>
      {(after || next) && (
        <nav className="row" aria-label="Pages">
          <Button aria-disabled={!after} onClick={() => after && change({ after: "" }, false)}>
            Newest
          </Button>
          <Button aria-disabled={!next} onClick={() => next && change({ after: next }, false)}>
            Older
          </Button>
        </nav>
      )}
    </Page>
  );
}

/** What is being typed, until the address says something new. */
function useDraft(settled: string) {
  const [draft, setDraft] = useState({ settled, typed: settled });
  if (draft.settled !== settled) setDraft({ settled, typed: settled });
  return [draft.typed, (typed: string) => setDraft({ settled, typed })] as const;
}

function TextSearch({ text, onSearch }: { text: string; onSearch: (text: string) => void }) {
  const [typed, setTyped] = useDraft(text);
  return (
    <form
      className="op-filters grow"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(typed.trim());
      }}
    >
      <TextField label="Run id, file name or parameter value" type="search" value={typed} onChange={setTyped} />
      <Button type="submit" icon={Search}>
        Search
      </Button>
    </form>
  );
}

function DayField({ label, day, onChange }: { label: string; day: string; onChange: (day: string) => void }) {
  const [typed, setTyped] = useDraft(day);
  return (
    <TextField
      label={label}
      type="date"
      max="9999-12-31"
      value={typed}
      onChange={(value) => {
        setTyped(value);
        onChange(value);
      }}
    />
  );
}
