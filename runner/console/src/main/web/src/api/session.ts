import { createContext, use } from "react";

export const roles = ["sender", "viewer", "operator", "designer", "admin"] as const;
export type Role = (typeof roles)[number];

export interface User {
  name: string;
  role: Role;
  /** Empty means all. */
  packages: string[];
  parameters: Record<string, string>;
}

/** From viewer up, each role includes the one before. A sender stands apart. */
export function hasRole(user: User, least: Role): boolean {
  return least === "sender" ? user.role === "sender" : roles.indexOf(user.role) >= roles.indexOf(least);
}

export const UserContext = createContext<User | null>(null);

export function useUser(): User {
  const user = use(UserContext);
  if (!user) throw new Error("nobody is logged in");
  return user;
}

/** For hiding what the worker would refuse. */
export function useRole(least: Role): boolean {
  return hasRole(useUser(), least);
}
