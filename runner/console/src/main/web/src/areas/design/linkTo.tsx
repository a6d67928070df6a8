import type { LucideIcon } from "lucide-react";
import { Link } from "react-router";
import { asText } from "../../graph/values";
import { useDesign, type Extension } from "./design";

/** An extension that links to another page about the open package. */
export function linkTo(label: string, Icon: LucideIcon, path: (packageName: string) => string): Extension {
  return function PackageLink({ children }) {
    const name = asText(useDesign().outline.written.name);
    const actions = (
      <Link className="button" to={path(name)}>
        <Icon />
        {label}
      </Link>
    );
    return children({ actions });
  };
}
