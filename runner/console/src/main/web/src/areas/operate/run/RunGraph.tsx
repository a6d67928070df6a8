import { useMemo, useState } from "react";
import { url, useQuery } from "../../../api";
import { allSteps, controlDiagram, flowDiagram, Graph, useOutline, type Link } from "../../../graph";
import { Card, formatCount, Loaded } from "../../../ui";
import type { RunView } from "../model";

export function RunGraph({ run }: { run: RunView }) {
  // A retry may take a newer version.
  return <Version key={run.packageVersion} run={run} />;
}

function Version({ run }: { run: RunView }) {
  const source = useQuery<{ text: string }>(url`/api/runs/${run.summary.run}/package`);
  return <Loaded query={source}>{({ text }) => <Drawings run={run} text={text} />}</Loaded>;
}

/** The steps, and beside them the chosen flow: at first, the one that is running or has failed. */
function Drawings({ run, text }: { run: RunView; text: string }) {
  const outline = useOutline(text);
  const [chosen, setChosen] = useState<string>();
  const recordOf = (path?: string) => run.steps.find((step) => step.path === path);
  const flows = outline ? allSteps(outline).filter((step) => step.nodes.length) : [];
  const flow =
    flows.find(({ path }) => path === chosen) ??
    flows.find(({ path }) => ["running", "failed"].includes(recordOf(path)?.status ?? "")) ??
    flows[0];
  const steps = useMemo(() => controlDiagram(outline?.steps ?? []), [outline]);
  const nodes = useMemo(() => flowDiagram(flow?.nodes ?? []), [flow]);

  const rowsOn = (link: Link) => {
    const input = flow?.nodes[Number(link.to)]?.inputs.findIndex(
      ({ node, output }) => String(node) === link.from && output === link.output,
    );
    const rows = recordOf(flow?.path)?.edges[`${link.to}.${input}`];
    return rows === undefined ? undefined : (
      <strong className="nowrap">
        {formatCount(rows)} {rows === 1 ? "row" : "rows"}
      </strong>
    );
  };

  return (
    <div className="columns">
      <Card title="Steps" flush>
        <div className="op-graph">
          <Graph
            inPage
            label="Steps"
            diagram={steps}
            status={(box) => recordOf(box.id)?.status}
            selected={flow?.path}
            onSelect={(box) => flows.some(({ path }) => path === box?.id) && setChosen(box?.id)}
          />
        </div>
      </Card>
      {flow && (
        <Card title={`Data flow of ${flow.path}`} flush>
          <div className="op-graph">
            <Graph inPage label={`Data flow of ${flow.path}`} diagram={nodes} linkExtra={rowsOn} />
          </div>
        </Card>
      )}
    </div>
  );
}
