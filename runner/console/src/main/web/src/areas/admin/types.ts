import type { User } from "../../api";

export interface PackageChoice {
  name: string;
  parameters: { name: string; required: boolean }[];
}

export interface UserList {
  users: User[];
  packages: PackageChoice[];
}

export interface Secret {
  secret: string;
}
