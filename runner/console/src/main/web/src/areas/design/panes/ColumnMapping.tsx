import { ArrowLeftRight } from "lucide-react";
import { useState } from "react";
import type { FlowNode, Step } from "../../../graph";
import { asList, asMapping, asText, isMapping, type Value } from "../../../graph/values";
import { Badge, Button, Dialog, Form, Loaded, SelectField, Table } from "../../../ui";
import { useColumns, type TableColumn, type Typed } from "../api";
import { useDesign } from "../design";
import { setValue } from "../text/edits";
import { nodeEdits } from "../text/nodes";
import { indexOf } from "../text/steps";

/** As the engine matches names: exactly, or else ignoring case, spaces and punctuation. */
function match(name: string, names: string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const alike = names.filter((other) => plain(other) === plain(name));
  return names.includes(name) ? name : alike.length === 1 ? alike[0] : undefined;
}

/** Maps a write's input to its table. The mapping is kept as a `select` node above the write. */
export function ColumnMapping({ step, node }: { step: Step; node: FlowNode }) {
  const { schema, checked, edit, select } = useDesign();
  const [open, setOpen] = useState(false);
  const settings = asMapping(node.written.write);
  const table = asText(settings.table);
  const targets = useColumns(open ? asText(settings.connection) : undefined, table);
  const index = indexOf(node);

  const source = node.inputs[0];
  const readers = step.nodes.filter(({ inputs }) => inputs.some((port) => port.node === source?.node));
  const above = source && !source.output && readers.length === 1 ? step.nodes[source.node] : undefined;
  const earlier = above?.kind === "select" ? above : undefined;
  const found = checked.steps.find(({ path }) => path === step.path)?.nodes;
  const sources = found?.[earlier ? indexOf(earlier) : index]?.input ?? [];
  if (!table || !settings.connection || table.includes("${")) return null;

  const apply = (mapping: Value) => {
    if (earlier) edit((text) => setValue(text, [...earlier.at, "select"], mapping));
    else if (edit((text) => nodeEdits(schema, step).addBefore(text, index, { select: mapping }))) {
      select(node.at.with(-1, index + 1));
    }
    setOpen(false);
  };
  return (
    <>
      <Button icon={ArrowLeftRight} disabled={!sources.length} onClick={() => setOpen(true)}>
        Map columns
      </Button>
      {!sources.length && <div className="hint">The columns that reach it are not known before a run.</div>}
      {open && (
        <Dialog title={`Columns of ${table}`} wide onClose={() => setOpen(false)}>
          <Loaded query={targets}>
            {({ columns }) => (
              <Mapping sources={sources} targets={columns} earlier={earlier?.written.select} onApply={apply} />
            )}
          </Loaded>
        </Dialog>
      )}
    </>
  );
}

interface MappingProps {
  sources: Typed[];
  targets: TableColumn[];
  /** The settings of the `select` that holds the mapping now. */
  earlier?: Value;
  onApply: (select: Value) => void;
}

function Mapping({ sources, targets, earlier, onApply }: MappingProps) {
  const names = sources.map(({ name }) => name);
  const [chosen, setChosen] = useState(() => {
    const { keep, drop, rename } = isMapping(earlier) ? earlier : { keep: earlier, drop: [], rename: {} };
    const listed = (list?: Value) => asList(list).flatMap((name) => match(asText(name), names) ?? []);
    const kept = listed(keep).length ? listed(keep) : names.filter((name) => !listed(drop).includes(name));
    const renamed = new Map(Object.entries(asMapping(rename)).map(([old, now]) => [match(old, names), asText(now)]));
    const arriving = kept.map((name) => renamed.get(name) ?? name);
    return targets.map(({ name }) => kept[arriving.indexOf(match(name, arriving) ?? "")] ?? "");
  });
  const submit = () => {
    const keep = chosen.filter(Boolean);
    if (!keep.length) throw new Error("no column is mapped; choose a source for one at least");
    const renamed = targets.flatMap(({ name }, at) => {
      const from = chosen[at];
      return from && match(name, keep) !== from ? [[from, name] as const] : [];
    });
    onApply(renamed.length ? { keep, rename: Object.fromEntries(renamed) } : keep);
  };
  const unused = names.filter((name) => !chosen.includes(name));
  const options = sources.map(({ name, type }) => ({ value: name, label: `${name} (${type})` }));
  return (
    <Form submit="Apply" onSubmit={submit}>
      <Table
        label="Mapping"
        rows={targets}
        columns={[
          {
            header: "Source",
            cell: ({ name }, at) => (
              <SelectField
                label={`Source of ${name}`}
                unlabelled
                value={chosen[at] ?? ""}
                options={[{ value: "", label: "" }, ...options]}
                onChange={(from) => setChosen(chosen.map((other) => (other === from ? "" : other)).with(at, from))}
              />
            ),
          },
          { header: "Table column", cell: ({ name }) => <span className="mono">→ {name}</span> },
          { header: "Type", cell: ({ type }) => <span className="muted">{type}</span> },
          {
            header: "State",
            cell: ({ required }, at) =>
              chosen[at] ? (
                <Badge tone="good">mapped</Badge>
              ) : required ? (
                <Badge tone="bad">needs a value</Badge>
              ) : (
                <Badge>not mapped</Badge>
              ),
          },
        ]}
      />
      {unused.length > 0 && <div className="hint">Left out: {unused.join(", ")}</div>}
    </Form>
  );
}
