import { Download } from "lucide-react";
import { url } from "../../api";
import { formatCount, Notice, StatusBadge, type Tone } from "../../ui";

export interface Receipt {
  id: string;
  fileName: string;
  sent: string;
  status: string;
  undone: boolean;
  run: string | null;
  rowsLoaded: number;
  rowsRejected: number;
  problem: string | null;
  reports: string[];
}

const rows = (count: number) => `${formatCount(count)} ${count === 1 ? "row" : "rows"}`;

export function isUnderWay({ status }: Receipt): boolean {
  return status === "waiting" || status === "running";
}

/** Without its advice, which is for the package's author. The report has the sender's. */
function firstProblem({ problem }: Receipt): string {
  return problem ? `${problem.replace(/; [^;]*$/, "")}.\n` : "";
}

/** What became of a file, in a department's words. `look` is a status whose colour suits it. */
function verdict(receipt: Receipt): { words: string; look: string; tone: Tone; advice: string } {
  const { status, rowsLoaded, rowsRejected, reports } = receipt;
  const see = reports.length ? " The report marks each problem, and says what to do next." : "";
  const ask = `Ask the load's operator about run ${receipt.run}.`;
  if (receipt.undone) {
    return { words: "undone", look: "undone", tone: "warn", advice: `Its rows have been taken out again. ${ask}` };
  }
  if (isUnderWay(receipt)) {
    return {
      words: status === "waiting" ? "waiting" : "loading",
      look: status,
      tone: "info",
      advice: "It has arrived. You may close this page; the load goes on.",
    };
  }
  if (status === "succeeded" && rowsRejected) {
    return {
      words: "partly loaded",
      look: "partial",
      tone: "warn",
      advice: `${rows(rowsLoaded)} loaded, and ${rows(rowsRejected)} did not.${see || ` ${ask}`}`,
    };
  }
  if (status === "succeeded") {
    return {
      words: "loaded",
      look: status,
      tone: "good",
      advice: `${rows(rowsLoaded)} loaded. There is nothing more to do.`,
    };
  }

  if (rowsLoaded) {
    return { words: "stopped part-way", look: "failed", tone: "bad", advice: `Do not send it again yet. ${ask}` };
  }
  return {
    words: "not loaded",
    look: "failed",
    tone: "bad",
    advice: see ? `${firstProblem(receipt)}${see.trim()}` : (receipt.problem ?? ask),
  };
}

export function Verdict({ receipt }: { receipt: Receipt }) {
  const { words, look } = verdict(receipt);
  return <StatusBadge status={look}>{words}</StatusBadge>;
}

export function Reports({ receipt, prominent }: { receipt: Receipt; prominent?: boolean }) {
  return receipt.reports.map((name, index) => (
    <a
      key={name}
      className={prominent ? "button primary" : "button"}
      href={url`/api/sender/uploads/${receipt.id}/reports/${name}`}
      download
    >
      <Download /> {prominent ? "Download the report" : "Report"}
      {index ? ` ${index + 1}` : ""}
    </a>
  ));
}

export function Outcome({ receipt }: { receipt: Receipt }) {
  const { tone, advice } = verdict(receipt);
  return (
    <>
      <Notice tone={tone}>{advice}</Notice>
      {receipt.reports.length > 0 && (
        <div className="row">
          <Reports receipt={receipt} prominent />
        </div>
      )}
    </>
  );
}
