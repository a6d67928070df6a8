import { CircleAlert, CircleCheck, LoaderCircle, TriangleAlert } from "lucide-react";
import { Failure } from "../../ui";
import { useDesign } from "./design";

export function Problems() {
  const { checked, reveal, text } = useDesign();
  const { problems, error } = checked;
  return (
    <section className="design-problems" aria-label="Problems">
      {error && <Failure error={error} />}
      {problems.map(({ message, line, warning, at }, index) => (
        <button key={index} type="button" className={warning ? "tone-warn" : "tone-bad"} onClick={() => reveal(at)}>
          {warning ? <TriangleAlert aria-label="Warning" /> : <CircleAlert aria-label="Error" />}
          <span className="muted nowrap">Line {line}</span>
          {message}
        </button>
      ))}
      {!problems.length && !error && (
        <p className={checked.text !== text ? "tone-neutral" : "tone-good"}>
          {checked.text !== text ? <LoaderCircle className="spin" /> : <CircleCheck />}
          {checked.text !== text ? "Checking" : "No problems"}
        </p>
      )}
    </section>
  );
}
