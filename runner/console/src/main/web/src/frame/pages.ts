import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import { hasRole, type Role, type User } from "../api";

export const groups = ["Operate", "Build", "Administer", "Send"] as const;

export interface PageEntry {
  /** As React Router writes it, such as `/runs/:id`. */
  path: string;
  role: Role;
  /** Imports the module whose default export is the page. */
  load: () => Promise<{ default: ComponentType }>;
  /** Its place in the navigation, if it has one. */
  nav?: { group: (typeof groups)[number]; label: string; icon: LucideIcon };
}

/** Each area lists its pages in its own `pages.ts`. */
export const pages = Object.values(
  import.meta.glob<PageEntry[]>("../areas/*/pages.ts", { eager: true, import: "default" }),
).flat();

/** The links that a user sees. The first is where they start. */
export function linksFor(user: User) {
  return groups.flatMap((group) =>
    pages.flatMap(({ path, role, nav }) => (nav?.group === group && hasRole(user, role) ? [{ path, ...nav }] : [])),
  );
}
