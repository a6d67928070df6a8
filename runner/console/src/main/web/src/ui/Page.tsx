import { useEffect, type ReactNode } from "react";

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  actions?: ReactNode;
  /** Takes the window's whole height, with no margins, as a canvas needs. */
  fill?: boolean;
  children: ReactNode;
}

export function Page({ title, subtitle, actions, fill, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Pumphouse`;
  }, [title]);
  return (
    <div className={fill ? "page fill" : "page"}>
      <header>
        <div className="grow">
          <h1>{title}</h1>
          {subtitle && <div className="muted">{subtitle}</div>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

/** `flush` leaves out the padding, for a table. */
export function Card({
  title,
  actions,
  flush,
  children,
}: {
  title?: ReactNode;
  actions?: ReactNode;
  flush?: boolean;
  children: ReactNode;
}) {
  return (
    <section className="card">
      {title && (
        <header>
          <h2 className="grow">{title}</h2>
          {actions}
        </header>
      )}
      {flush ? children : <div className="card-body stack">{children}</div>}
    </section>
  );
}

/** Labelled values in a row. Those that are null or undefined are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([label, value]) =>
          value != null && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
