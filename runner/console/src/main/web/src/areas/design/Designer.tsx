import { useMemo, useState, type ReactNode } from "react";
import { useSearchParams } from "react-router";
import { ApiError, useQuery, withQuery } from "../../api";
import { allSteps, useOutline, type Outline } from "../../graph";
import { useSchema } from "../../graph/schema";
import { isWithin, type Path } from "../../graph/values";
import { Loaded, Page, toast } from "../../ui";
import type { Opened, Vocabulary } from "./api";
import { DesignContext, type Additions, type Design, type Extension } from "./design";
import "./design.css";
import { useDraft } from "./useDraft";
import { useFindings } from "./useFindings";
import { viewOf, type View } from "./view";
import { Workspace } from "./Workspace";

const extensions = Object.values(import.meta.glob<Extension>("../*/designer.tsx", { eager: true, import: "default" }));
const nothing: Outline = { at: ["steps"], steps: [], handlers: [], written: {} };

export default function Designer() {
  const file = useSearchParams()[0].get("file") ?? "";
  const opened = useQuery<Opened>(withQuery("/api/design/file", { file }));
  const vocabulary = useQuery<Vocabulary>("/api/design/vocabulary");
  if (opened.data && vocabulary.data) return <Editing key={file} opened={opened.data} vocabulary={vocabulary.data} />;
  return (
    <Page title={file || "Designer"}>
      <Loaded<unknown> query={opened.data ? vocabulary : opened}>{() => null}</Loaded>
    </Page>
  );
}

function Editing({ opened, vocabulary }: { opened: Opened; vocabulary: Vocabulary }) {
  const schema = useSchema();
  const draft = useDraft(opened.text.replaceAll("\r\n", "\n"));
  const { text } = draft.state;
  const checked = useFindings(opened.file, text);
  const [view, setView] = useState<View>({ tab: "control" });
  const [selected, select] = useState<Path>();

  // While the YAML is being typed and is broken, the last picture stays.
  const parsed = useOutline(text);
  const [outline, setOutline] = useState(parsed ?? nothing);
  if (parsed && parsed !== outline) setOutline(parsed);

  const flows = useMemo(() => allSteps(outline).filter(({ kind }) => kind === "flow"), [outline]);
  const design: Design = {
    ...{ file: opened.file, text, outline, schema, vocabulary, checked, selected, select },
    flow: view.tab === "flow" ? (flows.find(({ at }) => isWithin(view.at ?? [], at)) ?? flows[0]) : undefined,
    openFlow: (step) => {
      setView({ tab: "flow", at: step.at });
      select(undefined);
    },
    reveal: (at) => {
      setView(viewOf(outline, at));
      select(at);
    },
    edit: (change, source) => {
      try {
        if (!parsed) throw new Error("the YAML cannot be read; mend it, or undo");
        draft.change(change(draft.state.text), source);
        return true;
      } catch (failure) {
        toast(`Not changed: ${ApiError.of(failure).message}.`, "warn");
        return false;
      }
    },
  };

  const extended = ([Next, ...rest]: Extension[], additions: Additions[]): ReactNode =>
    Next ? (
      <Next>{(added) => extended(rest, [...additions, added])}</Next>
    ) : (
      <Workspace {...{ opened, draft, view, additions, flows }} onView={setView} unreadable={!parsed} />
    );
  return <DesignContext value={design}>{extended(extensions, [])}</DesignContext>;
}
